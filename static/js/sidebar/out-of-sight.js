// Signs for unread chats that cannot be seen: past the list's ends, or in a phone's closed drawer.
import { el, fill, find, icon } from "../dom.js";
import { interpolate, ngettext } from "../i18n.js";
import { allMentions } from "../stores/chats.js";
/** @import { ChatList } from "./chat-list.js" */
/** @import { ChatRow } from "./chat-row.js" */

/** @param {ChatRow[]} rows */
const urgencyOf = (rows) => (rows.some(({ chat }) => allMentions(chat)) ? "mention" : "unread");

/** @param {number} count */
const inWords = (count) =>
  interpolate(ngettext("%(count)s unread chat", "%(count)s unread chats", count), { count });

/** A button at one end of the list, which leads to the nearest of the rows beyond it. */
class EdgeSign {
  /** @type {ChatRow | undefined} */
  #nearest;
  #shown = "";
  #button;
  #side;

  /** @param {ChatList} list @param {"up" | "down"} side */
  constructor(list, side) {
    this.#side = side;
    this.#button = find(document, `#unread-${side}`);
    this.#button.addEventListener("click", () => {
      if (!this.#nearest) return;
      list.reveal(this.#nearest.element);
      this.#nearest.link.focus({ preventScroll: true });
    });
  }

  /** @param {ChatRow[]} rows The nearest first. */
  show(rows) {
    const urgency = urgencyOf(rows);
    this.#nearest = rows[0];
    if (this.#shown === `${rows.length} ${urgency}`) return;
    this.#shown = `${rows.length} ${urgency}`;
    this.#button.hidden = !rows.length;
    this.#button.dataset.urgency = urgency;
    const words = el("span", {}, inWords(rows.length));
    fill(this.#button, icon(`arrow-${this.#side}`), words, urgency === "mention" && "@");
  }
}

/** @param {ChatList} list */
export function showUnreadOutOfSight(list) {
  const [above, below] = [new EdgeSign(list, "up"), new EdgeSign(list, "down")];
  const description = find(document, "#unread-elsewhere");
  let frame = 0;

  function show() {
    frame = 0;
    const { waiting } = list;
    const { top, bottom } = list.box.getBoundingClientRect();
    const placed = waiting.map((row) => {
      const { y, height } = row.element.getBoundingClientRect();
      return { row, y: y + height / 2 };
    });
    placed.sort((one, other) => one.y - other.y);
    above.show(placed.flatMap(({ row, y }) => (y < top ? row : [])).reverse());
    below.show(placed.flatMap(({ row, y }) => (y > bottom ? row : [])));

    const words = waiting.length ? inWords(waiting.length) : "";
    if (description.textContent !== words) description.textContent = words;
    const urgency = waiting.length ? urgencyOf(waiting) : "";
    if (document.body.dataset.elsewhere !== urgency) document.body.dataset.elsewhere = urgency;
  }

  const soon = () => (frame ||= requestAnimationFrame(show));
  list.on("change", soon);
  list.box.addEventListener("scroll", soon, { passive: true });
  new ResizeObserver(soon).observe(list.box);
}
