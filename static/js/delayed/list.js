import { el, fill } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { dayOf } from "../time.js";
import { cancelAll, moveAll } from "./actions.js";
import { EntryRow } from "./row.js";
import { sendNow } from "./send-now.js";
/** @import { Entry } from "./store.js" */

/**
 * All that a row is drawn from.
 * @param {Entry} entry
 */
function stateOf({ version, status, warning, chat_id }) {
  const chat = chats.get(chat_id);
  return [version, status, warning?.code, chat?.title, chat?.can_write, dayOf(Date.now())].join();
}

/**
 * Scheduled messages that can be selected. Rows that have not changed stay in place, and keep the
 * focus. Only rows that are shown can be selected, and an action uses its selection up.
 */
export class EntryList {
  #container;
  #namesChats;
  /** @type {Map<string, {row: EntryRow, state: string}>} */
  #drawn = new Map();
  #list = el("ul", { class: "list", onchange: () => this.#showSelection() });
  /** @type {HTMLInputElement} */
  #all = el("input", { type: "checkbox", onchange: () => this.#select(this.#all.checked) });
  #label = el("span");
  #buttons = el(
    "div",
    { class: "row wrap" },
    this.#button(gettext("Send now"), (entries) => sendNow.start(entries)),
    this.#button(gettext("Reschedule"), moveAll),
    this.#button(gettext("Delete"), cancelAll, "danger"),
  );
  #bar = el(
    "div",
    { class: "selection-bar row between" },
    el("label", { class: "check small" }, this.#all, this.#label),
    this.#buttons,
  );

  /**
   * @param {HTMLElement} container
   * @param {{namesChats: boolean, signal?: AbortSignal}} options
   */
  constructor(container, { namesChats, signal }) {
    this.#container = container;
    this.#namesChats = namesChats;
    sendNow.on("change", () => this.#showSending(), signal);
  }

  /** @param {Entry[]} entries */
  show(entries) {
    if (!this.#container.contains(this.#list)) fill(this.#container, this.#bar, this.#list);
    const before = this.#drawn;
    const focused = this.#rows.find(({ element }) => element.contains(document.activeElement));
    this.#drawn = new Map(entries.map((entry) => [entry.id, this.#draw(entry)]));
    for (const [id, { row }] of before) if (this.#drawn.get(id)?.row !== row) row.element.remove();
    this.#rows.forEach(({ element }, place) => {
      const there = this.#list.children[place] ?? null;
      if (there !== element) this.#list.insertBefore(element, there);
    });
    if (focused && !focused.element.isConnected)
      (this.#drawn.get(focused.entry.id)?.row ?? this.#rows[0])?.box.focus({ preventScroll: true });
    this.#showSending();
  }

  /** @param {Entry} entry */
  #draw(entry) {
    const [old, state] = [this.#drawn.get(entry.id), stateOf(entry)];
    if (old?.state === state) return old;
    const row = new EntryRow(entry, this.#namesChats);
    row.box.checked = old?.row.box.checked ?? false;
    return { row, state };
  }

  get #rows() {
    return [...this.#drawn.values()].map(({ row }) => row);
  }

  get #selected() {
    return this.#rows.filter(({ box }) => box.checked).map(({ entry }) => entry);
  }

  /**
   * @param {string} label
   * @param {(entries: Entry[]) => unknown} run Gives null if the user thought better of it.
   */
  #button(label, run, classes = "") {
    const onclick = async () => {
      if (!this.#selected.length || (await run(this.#selected)) === null) return;
      this.#select(false);
      this.#all.focus({ preventScroll: true });
    };
    return el("button", { type: "button", class: `button small ${classes}`, onclick }, label);
  }

  /** @param {boolean} checked */
  #select(checked) {
    for (const { box } of this.#rows) box.checked = checked && !box.disabled;
    this.#showSelection();
  }

  #showSending() {
    for (const row of this.#rows) row.showSending();
    this.#showSelection();
  }

  #showSelection() {
    const count = this.#selected.length;
    this.#bar.hidden = this.#drawn.size < 2 && !count;
    this.#buttons.classList.toggle("idle", !count);
    this.#all.checked = count > 0 && this.#rows.every(({ box }) => box.checked || box.disabled);
    this.#all.indeterminate = count > 0 && !this.#all.checked;
    this.#label.textContent = count
      ? interpolate(gettext("Selected: %(count)s"), { count })
      : gettext("Select all");
  }
}
