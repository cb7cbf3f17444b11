import { setTitlePrefix } from "../shell/title.js";
import { chats, totalUnread } from "../stores/chats.js";
import { shortCount } from "./badges.js";

/** The unread count, in the tab's title and on the installed app's icon. */
export function showTabCount() {
  function show() {
    const count = totalUnread();
    setTitlePrefix(count ? `(${shortCount(count)}) ` : "");
    // Some browsers refuse until the app is installed.
    navigator.setAppBadge?.(count).catch(() => {});
  }

  chats.on("change", show);
  show();
}
