import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { MessageRow } from "../messages/row.js";
import { page } from "../page.js";
import { dayOf, formatDay } from "../time.js";

const GROUP_WITHIN_MS = 5 * 60_000;

function continues(previous, message) {
  const sameAuthor =
    previous?.author_id === message.author_id && previous.author_name === message.author_name;
  const bothSpoken = previous?.kind !== "notice" && message.kind !== "notice";
  const soon =
    Math.abs(Date.parse(message.sent_at) - Date.parse(previous?.sent_at)) < GROUP_WITHIN_MS;
  return sameAuthor && bothSpoken && soon && !message.reply_to && !message.pinned;
}

const divider = (kind, label) => ({
  element: el("div", { class: `divider ${kind}` }, el("span", {}, label)),
});

/**
 * Makes the DOM match a list of messages, touching only the rows that differ, so focus and
 * selection survive.
 */
export class Rows {
  #list;
  #rows = new Map();
  #days = new WeakMap();

  constructor(list) {
    this.#list = list;
  }

  element(key) {
    return this.#rows.get(key)?.element;
  }

  show(messages, unreadFrom) {
    const rows = new Map();
    const keep = (key, create) => rows.set(key, this.#rows.get(key) ?? create()).get(key);
    const today = dayOf(Date.now());
    const firstUnread =
      unreadFrom &&
      messages.find(({ seq, author_id }) => seq >= unreadFrom && author_id !== page.me.id);
    let previous = null;

    for (const message of messages) {
      const key = message.seq ?? message.client_id;
      if (!previous || this.#day(previous) !== this.#day(message)) {
        keep(`day ${key} ${today}`, () => divider("day", formatDay(message.sent_at)));
        previous = null;
      }
      if (message === firstUnread) {
        keep("unread", () => divider("unread", gettext("New messages")));
        previous = null;
      }
      keep(key, () => new MessageRow()).show(message, continues(previous, message));
      previous = message;
    }

    for (const [key, row] of this.#rows) if (!rows.has(key)) row.element.remove();
    this.#rows = rows;
    this.#arrange();
  }

  #day(message) {
    if (!this.#days.has(message)) this.#days.set(message, dayOf(message.sent_at));
    return this.#days.get(message);
  }

  #arrange() {
    const unread = this.element("unread");
    // The one row that can change places; left in, it would push every later row through a move.
    unread?.remove();
    let next = this.#list.firstElementChild;
    for (const { element } of this.#rows.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.#list.insertBefore(element, next);
    }
  }
}
