import { Emitter } from "../emitter.js";

const FOLLOW_WITHIN_PX = 100;

// A row gains or loses its heading as its neighbours change; its text is what must stand still.
const textTop = (row) => row.querySelector(".message-content").getBoundingClientRect().top;

/**
 * Keeps the text being read in place, or the bottom in view, whatever changes size. Emits `move`.
 */
export class Scroller extends Emitter {
  /** Whether the bottom of what is rendered is the chat's newest message. */
  showsNewest = true;
  following = true;
  /** The message rows on screen, top first. */
  visible = [];
  #box;
  #anchors = [];
  #size = "";

  constructor(box) {
    super();
    this.#box = box;
    box.addEventListener("scroll", () => this.#settle(), { passive: true });
    const resizes = new ResizeObserver(() => this.#settle());
    resizes.observe(box);
    resizes.observe(box.firstElementChild);
  }

  get toTop() {
    return this.#box.scrollTop;
  }
  get toBottom() {
    return this.#box.scrollHeight - this.#box.clientHeight - this.#box.scrollTop;
  }

  /** Measure, change, restore. `change` returns true if it added to the bottom. */
  preserve(change) {
    this.#absorbResize();
    this.#measure();
    const grew = change();
    if (grew || this.#currentSize() !== this.#size || !this.following) this.#restore();
    this.#announce();
  }

  reveal(element, block) {
    const box = this.#box.getBoundingClientRect();
    const { top, height } = element.getBoundingClientRect();
    const margin = block === "center" ? Math.max(48, (box.height - height) / 2) : 48;
    this.#box.scrollTop += top - box.top - margin;
    this.#announce();
  }

  scrollToBottom() {
    this.#box.scrollTop = this.#box.scrollHeight;
    this.#announce();
  }

  #currentSize() {
    return `${this.#box.clientWidth} ${this.#box.clientHeight} ${this.#box.scrollHeight}`;
  }

  #settle() {
    this.#absorbResize();
    this.#announce();
  }

  #absorbResize() {
    if (this.#currentSize() !== this.#size) this.#restore();
  }

  #announce() {
    this.#measure();
    this.emit("move");
  }

  #measure() {
    const { top, bottom } = this.#box.getBoundingClientRect();
    this.visible = [...this.#box.querySelectorAll(".message[data-seq]")].filter((row) => {
      const edges = row.getBoundingClientRect();
      return edges.bottom > top && edges.top < bottom;
    });
    this.#anchors = this.visible.map((row) => ({ row, offset: textTop(row) - top }));
    // A row cut off by the top edge is the last choice: if it grows, it should grow upwards.
    if (this.visible[0]?.getBoundingClientRect().top < top)
      this.#anchors.push(this.#anchors.shift());
    this.following = this.showsNewest && this.toBottom < FOLLOW_WITHIN_PX;
    this.#size = this.#currentSize();
  }

  #restore() {
    const anchor = this.#anchors.find(({ row }) => row.isConnected);
    if (this.following) this.#box.scrollTop = this.#box.scrollHeight;
    else if (!anchor)
      this.#box.scrollTop = 0; // What was being read has been pruned; the oldest left is next.
    else {
      const shift = textTop(anchor.row) - this.#box.getBoundingClientRect().top - anchor.offset;
      // A needless write would stop a running scroll.
      if (Math.abs(shift) >= 0.5) this.#box.scrollTop += shift;
    }
  }
}
