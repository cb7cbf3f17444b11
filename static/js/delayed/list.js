// @ts-nocheck
import { el, fill } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { dayOf } from "../time.js";
import { cancelAll, moveAll, sendAll } from "./actions.js";
import { entryRow } from "./row.js";

/**
 * Scheduled messages that can be selected. Rows that have not changed stay in place, and keep the
 * focus.
 */
export class EntryList {
  #container;
  #chat;
  #rows = new Map();
  #list = el("ul", { class: "list", onchange: () => this.#showSelection() });
  #all = el("input", { type: "checkbox", onchange: () => this.#selectAll() });
  #label = el("span");
  #buttons;
  #bar;

  /** `chat` is given where all entries are in that one. */
  constructor(container, chat = null) {
    this.#chat = chat;
    const button = (label, run, classes = "") =>
      el(
        "button",
        { type: "button", class: `button small ${classes}`, onclick: () => run(this.#selected()) },
        label,
      );
    this.#container = container;
    this.#buttons = el(
      "div",
      { class: "row wrap" },
      button(gettext("Send now"), sendAll),
      button(gettext("Reschedule"), moveAll),
      button(gettext("Delete"), cancelAll, "danger"),
    );
    this.#bar = el(
      "div",
      { class: "selection-bar row between" },
      el("label", { class: "check small" }, this.#all, this.#label),
      this.#buttons,
    );
  }

  /** `chats` maps ids to chats; on a chat's page it is not needed. */
  show(entries, chats) {
    if (!this.#list.isConnected) fill(this.#container, this.#bar, this.#list);
    const before = this.#rows;
    this.#rows = new Map(
      entries.map((entry) => [
        entry.id,
        this.#rowOf(entry, this.#chat ?? chats.get(entry.chat_id), before.get(entry.id)),
      ]),
    );
    for (const [id, { node }] of before) if (this.#rows.get(id)?.node !== node) node.remove();
    [...this.#rows.values()].forEach(({ node }, place) => {
      if (this.#list.children[place] !== node)
        this.#list.insertBefore(node, this.#list.children[place] ?? null);
    });
    this.#showSelection();
  }

  #rowOf(entry, chat, old) {
    const state = [entry.version, entry.status, chat?.title, dayOf(Date.now())].join();
    if (old?.state === state) return old;
    const node = entryRow(entry, chat, !this.#chat);
    const box = node.firstElementChild;
    box.checked = old?.box.checked ?? false;
    return { entry, state, node, box };
  }

  #selected() {
    return [...this.#rows.values()].filter(({ box }) => box.checked).map(({ entry }) => entry);
  }

  #selectAll() {
    for (const { box } of this.#rows.values()) box.checked = this.#all.checked;
    this.#showSelection();
  }

  #showSelection() {
    const count = this.#selected().length;
    this.#bar.hidden = this.#rows.size < 2 && !count;
    this.#buttons.hidden = !count;
    this.#all.checked = count > 0 && count === this.#rows.size;
    this.#all.indeterminate = count > 0 && !this.#all.checked;
    this.#label.textContent = count
      ? interpolate(gettext("Selected: %(count)s"), { count })
      : gettext("Select all");
  }
}
