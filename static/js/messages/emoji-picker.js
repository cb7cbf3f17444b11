import { api, messageOf } from "../api.js";
import { el, fill, findAll } from "../dom.js";
import { gettext } from "../i18n.js";
import { moveFocus, openPopover } from "../menu.js";
import { stored } from "../stored.js";

const COLUMNS = 8;
const BATCH = 20 * COLUMNS;
const COMMON = [
  "👍",
  "❤️",
  "😂",
  "🎉",
  "🙏",
  "👀",
  "✅",
  "🔥",
  "😊",
  "🤔",
  "😮",
  "😢",
  "👏",
  "🚀",
  "💯",
  "👋",
];

/** @type {Map<string, string> | null} */
let catalogue = null;

/** Recently used emoji first, then all of them, drawn as they are scrolled to. */
export class EmojiPicker {
  /** @type {string[]} */
  #favourites = stored.get("emoji") ?? COMMON;
  #search = el("input", {
    type: "search",
    placeholder: gettext("Search emoji"),
    "aria-label": gettext("Search emoji"),
  });
  #grid = el("div", { class: "emoji-grid" });
  #status = el("p", { class: "hint", role: "status" });
  /** @type {string[]} */
  #matches = [];
  #popover;
  #onPick;

  /** @param {HTMLElement} anchor @param {(emoji: string) => void} onPick */
  constructor(anchor, onPick) {
    this.#onPick = onPick;
    this.#popover = openPopover(anchor, [this.#search, this.#grid, this.#status], {
      class: "popover emoji-picker",
      role: "dialog",
      "aria-label": gettext("Emoji"),
    });
    this.#search.addEventListener("input", () => this.#filter());
    this.#search.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      this.#grid.querySelector("button")?.[event.key === "Enter" ? "click" : "focus"]();
    });
    this.#grid.addEventListener("keydown", (event) => {
      moveFocus(event, findAll(this.#grid, "button"), {
        ArrowRight: 1,
        ArrowLeft: -1,
        ArrowDown: COLUMNS,
        ArrowUp: -COLUMNS,
      });
    });
    this.#grid.addEventListener("scroll", () => {
      if (this.#grid.scrollHeight - this.#grid.scrollTop < 2 * this.#grid.clientHeight)
        this.#drawMore();
    });
    this.#search.focus();
    this.#filter();
    if (!catalogue) this.#load();
  }

  async #load() {
    try {
      const { emoji: all } = await api.get("/emoji");
      const keyboardOrder = new Intl.Collator("en", { collation: "emoji" });
      all.sort((a, b) => keyboardOrder.compare(a.emoji, b.emoji));
      catalogue = new Map(all.map(({ emoji, name }) => [emoji, name.toLowerCase()]));
      if (this.#search.value) return this.#filter();
      this.#matches = [...new Set([...this.#favourites, ...catalogue.keys()])];
      this.#drawMore();
    } catch (error) {
      this.#status.textContent = messageOf(error);
    }
  }

  #filter() {
    const words = this.#search.value
      .toLowerCase()
      .split(/[\s_:]+/)
      .filter(Boolean);
    const all = [...new Set([...this.#favourites, ...(catalogue?.keys() ?? [])])];
    this.#matches = all.filter((emoji) =>
      words.every((word) => word === emoji || catalogue?.get(emoji)?.includes(word)),
    );
    this.#status.textContent =
      this.#matches.length || !catalogue ? "" : gettext("No emoji has that name.");
    fill(this.#grid).scrollTop = 0;
    this.#drawMore();
  }

  #drawMore() {
    const drawn = this.#grid.childElementCount;
    this.#grid.append(
      ...this.#matches.slice(drawn, drawn + BATCH).map((emoji, index) => {
        const attributes = {
          type: "button",
          class: "icon-button emoji",
          title: catalogue?.get(emoji),
          tabindex: drawn + index ? -1 : 0,
        };
        return el("button", { ...attributes, onclick: () => this.#pick(emoji) }, emoji);
      }),
    );
  }

  /** @param {string} emoji */
  #pick(emoji) {
    stored.set("emoji", [...new Set([emoji, ...this.#favourites])].slice(0, COMMON.length));
    this.#popover.hidePopover();
    this.#onPick(emoji);
  }
}
