import { el, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { addMessageAction, addMessageBadge } from "../messages/menu-items.js";

/** @param {string} tone @param {string} symbol @param {string} text */
const badge = (tone, symbol, text) => el("span", { class: `badge ${tone}` }, icon(symbol), text);

addMessageAction((message, { chat }) => {
  if (!message.extra.vk || !chat.can_write) return null;
  return {
    label: gettext("Reply on VK"),
    icon: "external",
    run: async () => (await import("./reply-dialog.js")).replyOnVk(message),
  };
});

addMessageBadge(({ extra }) => {
  const reply = /** @type {{status: string, error?: string} | undefined} */ (extra.vk_reply);
  if (!reply) return null;
  if (reply.status === "sent") return badge("success", "check", gettext("Sent to VK"));
  if (reply.status === "pending")
    return badge("neutral", "hourglass", gettext("Waiting to go to VK"));
  return el(
    "span",
    { class: "small danger-text" },
    interpolate(gettext("Not sent to VK. %(reason)s"), { reason: reply.error }),
  );
});
