// @ts-nocheck
// On every page. Menus, dialogs and lists load when they are first needed.
import { api, ignoreApiError } from "../api.js";
import { addComposerFeature } from "../chat/features.js";
import { coalesce } from "../coalesce.js";
import { gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { addMessageAction } from "../messages/menu-items.js";
import { addRoute } from "../router.js";
import { toastError } from "../toast.js";
import { Strip } from "./strip.js";

const badge = document.getElementById("scheduled-count");

const showFailures = coalesce(
  () =>
    api.get("/delayed/counts").then(({ failed }) => {
      badge.className = "badge danger";
      badge.textContent = interpolate(gettext("%(failed)s not sent"), { failed });
      badge.hidden = !failed;
    }, ignoreApiError),
  300,
);

live.on("stale", showFailures);
live.on("delayed_changed", showFailures);

addRoute({
  path: /^\/scheduled$/,
  keep: true,
  open: async () => (await import("./page.js")).view,
});

const menus = () => import("./menus.js");

addComposerFeature((composer) => {
  const { chat, draft, root, signal } = composer;
  const button = root.querySelector(".send-later");
  button.addEventListener("click", () =>
    menus()
      .then(({ offerSendLater }) => offerSendLater(button, composer))
      .catch(toastError),
  );
  new Strip(root.querySelector(".scheduled-here"), chat, draft.thread, signal);
});

addMessageAction(
  (message, { anchor }) =>
    message.kind === "text" && {
      label: gettext("Remind me about this"),
      icon: "clock",
      run: () =>
        menus()
          .then(({ offerReminder }) => offerReminder(anchor, message))
          .catch(toastError),
    },
);
