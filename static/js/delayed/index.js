// On every page. Menus, dialogs and lists load when they are first needed.
import { addComposerFeature } from "../chat/features.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { addMessageAction } from "../messages/menu-items.js";
import { addConsequence } from "../rooms/details/consequences.js";
import { addRoute } from "../router.js";
import { dayOf } from "../time.js";
import { toastError } from "../toast.js";
import { showAwayHint } from "./away-hint.js";
import { scheduled } from "./store.js";
import { Strip } from "./strip.js";
import { exitWarning, troubleWith } from "./trouble.js";

const menus = () => import("./menus.js");

scheduled.on("change", () => {
  const badge = find(document, "#scheduled-count");
  badge.textContent = troubleWith(scheduled.entries);
  badge.hidden = !badge.textContent;
});

// At midnight "Tomorrow" becomes "Today".
let today = dayOf(Date.now());
setInterval(() => {
  if (today !== dayOf(Date.now())) scheduled.reread();
  today = dayOf(Date.now());
}, 60_000);

addRoute({
  path: /^\/scheduled$/,
  keep: true,
  open: async () => new (await import("./view.js")).ScheduledView(),
});

addRoute({
  path: /^\/scheduled\/week$/,
  open: async (_parts, signal) => new (await import("./calendar/view.js")).CalendarView(signal),
});

addConsequence(exitWarning);

addComposerFeature((composer) => {
  const button = find(composer.root, ".send-later");
  button.addEventListener("click", () =>
    menus()
      .then(({ offerSendLater }) => offerSendLater(button, composer))
      .catch(toastError),
  );
  new Strip(composer);
  showAwayHint(composer);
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
