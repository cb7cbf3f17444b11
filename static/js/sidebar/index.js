// Everything around the conversation. Dialogs load when they are first asked for.
import { addChatFeature } from "../chat/features.js";
import { delegate, find, findAll } from "../dom.js";
import { showOwnStatus } from "../hours/own-status.js";
import { keyLabel, listenForShortcuts } from "../keyboard/shortcuts.js";
import { openSwitcher } from "../keyboard/switcher.js";
import { startNotifications, toggleNotifications } from "../notifications/setting.js";
import { listenForProfiles } from "../profile/index.js";
import { openSavedMessages } from "../rooms/open.js";
import { toastError } from "../toast.js";
import { listenForArranging } from "./arranging.js";
import { ChatList } from "./chat-list.js";
import { listenForDragging } from "./dragging.js";
import { installation } from "./installation.js";
import { showUnreadOutOfSight } from "./out-of-sight.js";
import { showStar } from "./star.js";
import { showTabCount } from "./tab-count.js";

/** @type {Record<string, () => unknown>} */
const actions = {
  // Loaded up front: a name typed while it loads would land in the composer.
  switcher: openSwitcher,
  notifications: toggleNotifications,
  "saved-messages": () => openSavedMessages().catch(toastError),
  "browse-channels": async () => (await import("../rooms/browse.js")).browseChannels(),
  "new-channel": async () => (await import("../rooms/channel-form.js")).createChannel(),
  "new-chat": async () => (await import("../rooms/new-chat.js")).startChat(),
  help: async () => (await import("../keyboard/help.js")).showHelp(),
};

const list = new ChatList(find(document, "#chat-list"));
listenForArranging(list);
listenForDragging(list.box);
showUnreadOutOfSight(list);
showTabCount();
showOwnStatus();
addChatFeature(showStar);
listenForProfiles();
installation.listen();
startNotifications();
listenForShortcuts(actions);
delegate("click", "[data-action]", (button) => actions[button.dataset.action ?? ""]?.());
delegate("click", "[data-action=account-menu]", async (button) =>
  (await import("./account-menu.js")).openAccountMenu(button),
);
for (const hint of findAll(document, "kbd[data-keys]"))
  hint.textContent = keyLabel(hint.dataset.keys ?? "");
