import { find } from "../dom.js";
import { Emitter } from "../emitter.js";
import { router } from "../router.js";
import { stored } from "../stored.js";
import { chats, hasNews } from "../stores/chats.js";
import { sections } from "../stores/sections.js";
import { ChatRow } from "./chat-row.js";
import { chatsByPlace, placeOf } from "./grouping.js";
import { arrange, keepingFocus } from "./rows.js";
import { SectionView } from "./section.js";

/** A thread's draft counts for its chat. */
const chatsWithDrafts = () =>
  new Set(stored.keysUnder("draft:").map((key) => Number(key.split(":")[1])));

/**
 * The sidebar's chats. Emits `change` after it has drawn them, or another has been opened.
 * @extends {Emitter<{change: void}>}
 */
export class ChatList extends Emitter {
  /** @type {Map<number, ChatRow>} */
  #rows = new Map();
  /** @type {Map<string, SectionView>} */
  #views = new Map();
  /** @type {Element | null} */
  #current = null;
  openId = 0;

  /** @param {HTMLElement} box */
  constructor(box) {
    super();
    this.box = box;
    chats.on("change", () => this.#show());
    chats.on("gone", ({ id }) => this.#rows.delete(id));
    sections.on("change", () => this.#show());
    stored.watch("draft:", () => this.#show());
    router.on("change", () => this.#followAddress());
    addEventListener("pagehide", () => stored.set("sidebar-scroll", box.scrollTop));
    this.#show();
    box.scrollTop = stored.get("sidebar-scroll") ?? 0;
    this.#followAddress();
  }

  get openRow() {
    return this.#rows.get(this.openId);
  }

  /** The rows that call for the reader, besides the open one. */
  get waiting() {
    return [...this.#rows.values()].filter(({ chat }) => hasNews(chat) && chat.id !== this.openId);
  }

  /**
   * Not scrollIntoView, which would also move the place where the Tab key starts.
   * @param {Element} row
   */
  reveal(row) {
    const [{ top, bottom }, box] = [row, this.box].map((one) => one.getBoundingClientRect());
    if (top < box.top || bottom > box.bottom) this.box.scrollTop += top - box.top - box.height / 2;
  }

  /** Draws only the rows left and entered, so that a long list does not slow a switch. */
  #followAddress() {
    const left = this.openRow;
    this.openId = Number(/^\/chats\/(\d+)$/.exec(location.pathname)?.[1] ?? 0);
    const rows = [left, this.openRow].flatMap((row) => row ?? []);
    const folded = sections.all.filter((one) => one.collapsed).map((one) => one.id);
    if (rows.some(({ chat }) => folded.includes(placeOf(chat)))) this.#show();
    const drafts = chatsWithDrafts();
    for (const row of rows) this.#draw(row, drafts);
    this.#markCurrent();
    this.#current?.closest("details")?.setAttribute("open", "");
    requestAnimationFrame(() => this.#current && this.reveal(this.#current));
    this.emit("change");
  }

  #markCurrent() {
    const fixed = `:scope > a[href="${CSS.escape(location.pathname)}"]`;
    const link = this.openId ? this.openRow?.link : this.box.querySelector(fixed);
    if (link === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = link ?? null;
    this.#current?.setAttribute("aria-current", "page");
  }

  /** @param {ChatRow} row @param {Set<number>} drafts */
  #draw(row, drafts) {
    row.draw(row.chat.id !== this.openId && drafts.has(row.chat.id));
  }

  #show() {
    keepingFocus(() => this.#arrange());
    this.#markCurrent();
    this.emit("change");
  }

  #arrange() {
    const [byPlace, drafts] = [chatsByPlace(), chatsWithDrafts()];
    /** @param {string} place */
    const rowsIn = (place, collapsed = false) =>
      (byPlace.get(place) ?? []).flatMap((chat) => {
        const row = this.#rows.get(chat.id) ?? new ChatRow(chat);
        this.#rows.set(chat.id, row);
        if (collapsed && !hasNews(chat) && chat.id !== this.openId) return [];
        this.#draw(row, drafts);
        return row.element;
      });

    for (const place of ["saved", "archived"])
      arrange(find(this.box, `[data-section=${place}]`), rowsIn(place));
    const views = sections.all.map((section) => {
      const view = this.#views.get(section.id) ?? new SectionView(section);
      view.show(section, rowsIn(section.id, section.collapsed), byPlace.has(section.id));
      return /** @type {const} */ ([section.id, view]);
    });
    this.#views = new Map(views);
    arrange(
      find(this.box, "#sidebar-sections"),
      views.map(([, view]) => view.element),
    );
  }
}
