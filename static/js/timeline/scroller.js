import { find, findAll } from "../dom.js";
import { Emitter } from "../emitter.js";

const FOLLOW_WITHIN_PX = 100;
const MARGIN_PX = 48;

/**
 * A row gains or loses its heading as its neighbours change; its text is what must stand still.
 * @param {HTMLElement} row
 */
const textTop = (row) => find(row, ".message-content").getBoundingClientRect().top;

/**
 * By halving, because measuring every row at every frame would hold up a burst.
 * @param {HTMLElement[]} rows
 * @param {(edges: DOMRect) => boolean} isPast
 */
function firstPast(rows, isPast) {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(rows[middle].getBoundingClientRect())) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Keeps the text being read in place, or the bottom in view, whatever changes size. Emits `move`
 * when the reader scrolls or a size changes.
 * @extends {Emitter<{move: void}>}
 */
export class Scroller extends Emitter {
  /** Whether the bottom of what is rendered is the newest message. */
  showsNewest = true;
  following = true;
  /** @type {HTMLElement[]} The message rows on screen, top first. */
  visible = [];
  /** @type {{row: HTMLElement, offset: number}[]} Where their text is, the best to hold on to first. */
  anchors = [];
  #box;
  #size = "";

  /** @param {HTMLElement} box @param {AbortSignal} signal */
  constructor(box, signal) {
    super();
    this.#box = box;
    box.addEventListener("scroll", () => this.#settle(), { passive: true, signal });
    const resizes = new ResizeObserver(() => this.#settle());
    resizes.observe(box);
    resizes.observe(find(box, ".timeline-content"));
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  get toTop() {
    return this.#box.scrollTop;
  }
  get toBottom() {
    return this.#box.scrollHeight - this.#box.clientHeight - this.#box.scrollTop;
  }
  get #top() {
    return this.#box.getBoundingClientRect().top;
  }

  /**
   * Measure, change, restore.
   * @param {() => boolean} change Returns true if it added to the bottom.
   */
  preserve(change) {
    this.#absorbResize();
    this.#measure();
    const grew = change();
    if (grew || this.#currentSize() !== this.#size || !this.following) this.#restore();
    this.#measure();
  }

  /** @param {HTMLElement} element */
  isCutOffAtTop(element) {
    return element.getBoundingClientRect().top < this.#top;
  }

  /** @param {HTMLElement} element @param {"start" | "center"} block */
  reveal(element, block) {
    const { top, height } = element.getBoundingClientRect();
    const centred = block === "center" ? (this.#box.clientHeight - height) / 2 : 0;
    this.#scrollBy(top - this.#top - Math.max(MARGIN_PX, centred));
  }

  /** @param {HTMLElement} row @param {number} offset As in `anchors`. */
  returnTo(row, offset) {
    this.#scrollBy(textTop(row) - this.#top - offset);
  }

  scrollToBottom() {
    this.#scrollBy(this.#box.scrollHeight);
  }

  /** @param {number} distance */
  #scrollBy(distance) {
    // A needless write would stop a running scroll.
    if (Math.abs(distance) >= 0.5) this.#box.scrollTop += distance;
    this.#measure();
  }

  #currentSize() {
    return `${this.#box.clientWidth} ${this.#box.clientHeight} ${this.#box.scrollHeight}`;
  }

  #settle() {
    this.#absorbResize();
    this.#measure();
    this.emit("move");
  }

  #absorbResize() {
    if (this.#currentSize() !== this.#size) this.#restore();
  }

  #measure() {
    const { top, bottom } = this.#box.getBoundingClientRect();
    const rows = findAll(this.#box, ".message[data-seq]");
    this.visible = rows.slice(
      firstPast(rows, (edges) => edges.bottom > top),
      firstPast(rows, (edges) => edges.top >= bottom),
    );
    this.anchors = this.visible.map((row) => ({ row, offset: textTop(row) - top }));
    // A row cut off by the top edge is the last choice: if it grows, it should grow upwards.
    if (this.visible[0] && this.isCutOffAtTop(this.visible[0]))
      this.anchors.push(...this.anchors.splice(0, 1));
    this.following = this.showsNewest && this.toBottom < FOLLOW_WITHIN_PX;
    this.#size = this.#currentSize();
  }

  #restore() {
    const anchor = this.anchors.find(({ row }) => row.isConnected);
    if (this.following) this.scrollToBottom();
    else if (anchor) this.returnTo(anchor.row, anchor.offset);
    else this.#box.scrollTop = 0; // What was being read has been pruned; the oldest left is next.
  }
}
