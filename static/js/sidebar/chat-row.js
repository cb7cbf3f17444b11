import { kindBadge, chatSymbol } from "../chat/identity.js";
import { el, fill, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { allMentions, chatUrl, needsReading } from "../stores/chats.js";
import { countBadges, spoken } from "./badges.js";

/** @param {string} name @param {string} words */
const mark = (name, words) => [el("span", { class: "chat-mark" }, icon(name)), spoken(words)];

/** A chat in the sidebar. It keeps its element wherever it moves. */
export class ChatRow {
  #drawn = "";

  /** @param {Chat} chat */
  constructor(chat) {
    this.chat = chat;
    this.link = el("a", { href: chatUrl(chat), "data-chat-id": chat.id });
    this.element = el("li", { class: "chat-row" }, this.link);
  }

  /**
   * Touches the page only if something that shows has changed.
   * @param {boolean} hasDraft
   */
  draw(hasDraft) {
    const { chat, link } = this;
    const { title, peer, muted, archived, unread, unread_threads: threads } = chat;
    const looks = [title, chat.private, peer?.avatar, peer?.online, muted, archived, hasDraft];
    const state = JSON.stringify([looks, peer?.guest, unread, allMentions(chat), threads > 0]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    link.className = "sidebar-link";
    link.classList.toggle("unread", needsReading(chat));
    link.classList.toggle("faint", muted || archived);
    fill(
      link,
      chatSymbol(chat, "small"),
      el("span", { class: "grow truncate" }, title),
      kindBadge(peer),
      peer?.online && spoken(gettext("Online")),
      hasDraft && mark("pencil", gettext("Draft")),
      muted && mark("bell-off", gettext("Muted")),
      threads > 0 && mark("thread", gettext("New replies in threads")),
      countBadges(chat),
    );
  }
}
