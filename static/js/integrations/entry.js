import { addChatFeature, addComposerFeature, addSendGuard } from "../chat/features.js";
import { el, find } from "../dom.js";
import { gettext } from "../i18n.js";
import { addBodyFeature } from "../messages/menu-items.js";
import { addSenderKind } from "../messages/sender-badges.js";
import { takeCommand } from "./commands.js";
import { addControls } from "./controls.js";
import { showEphemeral } from "./ephemeral.js";

addChatFeature(({ chat, root }) =>
  find(root, "[data-action=webhooks]").addEventListener("click", async () =>
    (await import("./webhooks.js")).openWebhooks(chat),
  ),
);
addComposerFeature(showEphemeral);
addSendGuard(takeCommand);
addBodyFeature(addControls);

// A webhook chooses the name that it posts under, which could be a member's.
addSenderKind(({ extra }) => {
  const webhook = /** @type {{name: string} | undefined} */ (extra.webhook);
  return webhook && el("span", { class: "badge neutral", title: webhook.name }, gettext("Webhook"));
});
