import { gettext } from "../i18n.js";
import { stored } from "../stored.js";
import { toast } from "../toast.js";
import { reportActivity } from "./activity.js";
import { isSupported, notificationEvents, notificationsAreOn, push } from "./state.js";

/** The notifier runs even while switched off, so that switching it on in one tab counts in all. */
async function connect() {
  if (isSupported && Notification.permission === "granted") import("./notifier.js");
  if (notificationsAreOn()) await (await import("./push.js")).subscribe();
}

export function startNotifications() {
  reportActivity();
  connect();
}

async function turnOn() {
  if (!isSupported)
    return toast(gettext("Notifications need HTTPS and a browser that supports them."), "warning");
  if ((await Notification.requestPermission()) !== "granted")
    return toast(
      gettext(
        "Your browser does not allow notifications from this site. Allow them in its site settings.",
      ),
      "warning",
    );
  stored.remove("notifications-off");
  connect().then(() => push.problem && toast(push.problem, "warning"));
  toast(gettext("You will be notified of mentions and direct messages."));
}

async function turnOff() {
  stored.set("notifications-off", true);
  toast(gettext("Notifications are off in this browser."), "info");
  await (await import("./push.js")).unsubscribe();
}

export async function toggleNotifications() {
  await (notificationsAreOn() ? turnOff() : turnOn());
  notificationEvents.emit("change");
}
