import { addChatFeature } from "../chat/features.js";
import { el, find, findAll } from "../dom.js";
import { gettext } from "../i18n.js";
import { addMessageBadge } from "../messages/menu-items.js";

addChatFeature(({ chat, root }) => {
  for (const link of findAll(root, "[data-export]"))
    link.setAttribute("href", `/chats/${chat.id}/export?format=${link.dataset.export}`);
  find(root, "[data-action=webhooks]").addEventListener("click", async () =>
    (await import("./webhooks.js")).openWebhooks(chat),
  );
});

// A webhook chooses the name that it posts under, which could be a member's.
addMessageBadge(({ extra }) => {
  const webhook = /** @type {{name: string} | undefined} */ (extra.webhook);
  return webhook && el("span", { class: "badge neutral", title: webhook.name }, gettext("Webhook"));
});
