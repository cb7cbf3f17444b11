import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { messageBadges } from "../messages/menu-items.js";
import { senderKinds } from "../messages/sender-badges.js";
import { MessageRow } from "../messages/row.js";
import { page } from "../page.js";
import { dayOf, formatDay } from "../time.js";
/** @import { Shown } from "../messages/row.js" */

const GROUP_WITHIN_MS = 5 * 60_000;

/** @type {WeakMap<Shown, string>} */
const days = new WeakMap();

/** @param {Shown} message */
function dayOfMessage(message) {
  if (!days.has(message)) days.set(message, dayOf(message.sent_at));
  return days.get(message);
}

/** @param {Shown} previous @param {Shown} message */
function continues(previous, message) {
  const sameAuthor =
    previous.author_id === message.author_id && previous.author_name === message.author_name;
  const bothSpoken = previous.kind !== "notice" && message.kind !== "notice";
  const soon =
    Math.abs(Date.parse(message.sent_at) - Date.parse(previous.sent_at)) < GROUP_WITHIN_MS;
  const hasBadge =
    message.kept ||
    (message.seq > 0 && [...senderKinds, ...messageBadges].some((provider) => provider(message)));
  const standsOut = message.reply_to || message.pinned || message.also_to_chat || hasBadge;
  // Under the heading of a marked message, it would seem to have that mark too.
  const followsMark = previous.urgent || previous.kept || previous.pinned;
  const isApart = standsOut || followsMark || previous.seq === message.thread;
  return sameAuthor && bothSpoken && soon && !isApart;
}

/** @param {string} kind @param {string} label */
const divider = (kind, label) => ({
  element: el("div", { class: `divider ${kind}` }, el("span", {}, label)),
});

const keptDivider = () => divider("kept", gettext("Before this, only kept messages are left"));

/**
 * Makes the DOM match a list of messages, touching only the rows that differ, so focus and
 * selection survive.
 */
export class Rows {
  #list;
  #thread;
  /** @type {Map<string | number, {element: HTMLElement}>} */
  #rows = new Map();

  /** @param {HTMLElement} list @param {number | null} thread The one that it shows, if any. */
  constructor(list, thread) {
    this.#list = list;
    this.#thread = thread;
  }

  /** @param {number | "unread"} key */
  element(key) {
    return this.#rows.get(key)?.element;
  }

  /** @param {Shown[]} messages @param {number | null} [unreadFrom] @param {number} [firstSeq] */
  show(messages, unreadFrom = null, firstSeq = 0) {
    /** @type {Map<string | number, {element: HTMLElement}>} */
    const rows = new Map();
    /**
     * @template {{element: HTMLElement}} Row
     * @param {string | number} key
     * @param {() => Row} create
     */
    const keep = (key, create) => {
      const row = this.#rows.get(key) ?? create();
      rows.set(key, row);
      return /** @type {Row} */ (row);
    };
    const today = dayOf(Date.now());
    const firstUnread =
      unreadFrom &&
      messages.find(
        ({ seq, author_id }) =>
          seq >= Math.max(unreadFrom, firstSeq) && seq !== this.#thread && author_id !== page.me.id,
      );

    /** @param {Shown} [message] */
    const outlives = (message) => message?.kept && message.seq < firstSeq;
    for (const [place, message] of messages.entries()) {
      const key = message.client_id ?? message.seq;
      const previous = messages[place - 1];
      const newDay = !previous || dayOfMessage(previous) !== dayOfMessage(message);
      const afterGap = outlives(previous) && !outlives(message);
      if (afterGap) keep("kept", keptDivider);
      if (newDay) keep(`day ${key} ${today}`, () => divider("day", formatDay(message.sent_at)));
      if (message === firstUnread) keep("unread", () => divider("unread", gettext("New messages")));
      const continued =
        !newDay && !afterGap && message !== firstUnread && continues(previous, message);
      keep(key, () => new MessageRow(this.#thread)).show(message, continued);
    }

    for (const [key, row] of this.#rows) if (!rows.has(key)) row.element.remove();
    this.#rows = rows;
    this.#arrange();
  }

  #arrange() {
    // The one row that can change places; left in, it would push every later row through a move.
    this.element("unread")?.remove();
    let next = this.#list.firstElementChild;
    for (const { element } of this.#rows.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.#list.insertBefore(element, next);
    }
  }
}
