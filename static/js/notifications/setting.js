import { gettext } from "../i18n.js";
import { stored } from "../stored.js";
import { toast } from "../toast.js";
import { isSupported, notificationEvents, notificationsAreOn } from "./state.js";

/** The notifier runs even while switched off, so that switching it on in one tab counts in all. */
export function startNotifications() {
  if (isSupported && Notification.permission === "granted") import("./notifier.js");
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
  startNotifications();
  toast(gettext("You will be notified of mentions and direct messages while Tidechat is open."));
}

function turnOff() {
  stored.set("notifications-off", true);
  toast(gettext("Notifications are off in this browser."), "info");
}

export async function toggleNotifications() {
  await (notificationsAreOn() ? turnOff() : turnOn());
  notificationEvents.emit("change");
}
