// @ts-nocheck
// Everything around the conversation. Dialogs load when they are first asked for.
import { delegate } from "../dom.js";
import { keyLabel, listenForShortcuts } from "../keyboard/shortcuts.js";
import { openSwitcher } from "../keyboard/switcher.js";
import { startNotifications, toggleNotifications } from "../notifications/setting.js";
import { openSavedMessages } from "../rooms/open.js";
import { toastError } from "../toast.js";
import { ChatList } from "./chat-list.js";
import { installation } from "./installation.js";
import { TabCount } from "./tab-count.js";

const actions = {
  // Loaded up front: a name typed while it loads would land in the composer.
  switcher: openSwitcher,
  notifications: toggleNotifications,
  "saved-messages": () => openSavedMessages().catch(toastError),
  "account-menu": async (button) => (await import("./account-menu.js")).openAccountMenu(button),
  "browse-channels": async () => (await import("../rooms/browse.js")).browseChannels(),
  "new-channel": async () => (await import("../rooms/channel-form.js")).createChannel(),
  "new-chat": async () => (await import("../rooms/new-chat.js")).startChat(),
  help: async () => (await import("../keyboard/help.js")).showHelp(),
};

new ChatList(document.getElementById("chat-list"));
new TabCount();
installation.listen();
startNotifications();
listenForShortcuts(actions);
delegate("click", "[data-action]", (button) => actions[button.dataset.action]?.(button));
for (const hint of document.querySelectorAll("kbd[data-keys]"))
  hint.textContent = keyLabel(hint.dataset.keys);
