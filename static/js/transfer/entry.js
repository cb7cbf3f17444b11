import { delegate, el } from "../dom.js";
import { gettext } from "../i18n.js";
import { addMessageBadge } from "../messages/menu-items.js";

delegate("click", "[data-action=webhooks]", async () =>
  (await import("./webhooks.js")).openWebhooks(),
);

// A webhook chooses the name that it posts under, which could be a member's.
addMessageBadge(
  ({ extra }) =>
    Boolean(extra?.webhook) &&
    el("span", { class: "badge neutral", title: extra.webhook.name }, gettext("Webhook")),
);
