import { shortCount } from "./badges.js";
import { chats, totalUnread } from "./chats.js";

/** The unread count, in the tab's title and on the installed app's icon. */
export class TabCount {
  #prefix = "";

  constructor() {
    chats.on("change", () => this.#show());
    this.#show();
  }

  #show() {
    const count = totalUnread();
    const prefix = count ? `(${shortCount(count)}) ` : "";
    document.title = prefix + document.title.slice(this.#prefix.length);
    this.#prefix = prefix;
    // Some browsers refuse until the app is installed.
    navigator.setAppBadge?.(count).catch(() => {});
  }
}
