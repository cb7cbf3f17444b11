import { clearStatus, editStatus } from "../hours/status-dialog.js";
import { statusInWords } from "../hours/words.js";
import { gettext } from "../i18n.js";
import { showHelp } from "../keyboard/help.js";
import { openMenu } from "../menu.js";
import { toggleNotifications } from "../notifications/setting.js";
import { notificationsAreOn } from "../notifications/state.js";
import { page } from "../page.js";
import { logOut } from "../shell/log-out.js";
import { installation } from "./installation.js";

/** @param {HTMLElement} anchor */
export function openAccountMenu(anchor) {
  const notifications = notificationsAreOn()
    ? { label: gettext("Turn off notifications"), icon: "bell-off" }
    : { label: gettext("Turn on notifications"), icon: "bell" };
  /** @type {import("../menu.js").MenuItem[]} */
  const forStaff = [
    "-",
    { label: gettext("People"), icon: "users", href: "/settings/people" },
    { label: gettext("Administration"), icon: "shield", href: "/admin/" },
  ];
  openMenu(anchor, [
    { label: gettext("Set a status…"), icon: "smile", run: editStatus },
    statusInWords(page.status) && {
      label: gettext("Clear the status"),
      icon: "close",
      run: clearStatus,
    },
    { label: gettext("Settings"), icon: "settings", href: "/settings" },
    { ...notifications, run: toggleNotifications },
    { label: gettext("Keyboard shortcuts"), icon: "key", run: showHelp },
    installation.offer && {
      label: gettext("Install the app"),
      icon: "download",
      run: () => installation.start(),
    },
    ...(page.me.is_staff ? forStaff : []),
    "-",
    {
      label: gettext("Log out"),
      icon: "logout",
      run: logOut,
    },
  ]);
}
