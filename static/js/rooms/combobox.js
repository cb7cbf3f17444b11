import { messageOf } from "../api.js";
import { kindBadge } from "../chat/identity.js";
import { isComposing } from "../composer/text-field.js";
import { el, fill } from "../dom.js";
import { gettext } from "../i18n.js";
import { avatar } from "../person.js";

const TYPING_PAUSE_MS = 120;

let made = 0;

/**
 * @typedef {object} Option
 * @property {Content} symbol
 * @property {string} label
 * @property {Content} [hint]
 * @property {Content} [end]
 * @property {() => unknown} run
 */

/** @type {(person: Person, run: () => unknown) => Option} */
export const personOption = (person, run) => ({
  symbol: avatar(person, "small"),
  label: person.name,
  hint: `@${person.username}`,
  end: kindBadge(person),
  run,
});

/**
 * A text field (`input`) and the options for what is typed in it (`suggestions`): first
 * `known(typed)`, at once, then `await fetched(typed)`.
 */
export class Combobox {
  input;
  suggestions;
  #sources;
  #list;
  #note = el("p", { class: "hint", role: "status" });
  /** @type {Option[]} */
  #known = [];
  /** @type {Option[]} */
  #fetched = [];
  #active = -1;
  /** @type {Promise<void> | null} */
  #fetching = null;

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {(typed: string) => Option[]} [options.known]
   * @param {(typed: string) => Promise<Option[]>} options.fetched
   */
  constructor({ label, known = () => [], fetched }) {
    const id = `suggestions-${++made}`;
    const behaviour = {
      role: "combobox",
      "aria-controls": id,
      "aria-autocomplete": "list",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    };
    this.#sources = { known, fetched };
    this.#list = el("div", {
      class: "suggestions",
      id,
      role: "listbox",
      "aria-label": label,
      onmousedown: (event) => event.preventDefault(),
    });
    this.input = el("input", {
      ...behaviour,
      "aria-label": label,
      placeholder: label,
      oninput: () => this.refresh(),
      onkeydown: (event) => this.#pressed(event),
    });
    this.suggestions = el("div", {}, this.#list, this.#note);
    this.refresh();
  }

  get typed() {
    return this.input.value.trim();
  }

  get #options() {
    return [...this.#known, ...this.#fetched];
  }

  refresh() {
    this.#known = this.#sources.known(this.typed);
    this.#active = this.typed || this.#known.length ? 0 : -1;
    this.#show();
    /** @type {Promise<void>} */
    const fetching = this.#fetch(() => this.#fetching === fetching);
    this.#fetching = fetching;
  }

  /** @param {() => boolean} isWanted */
  async #fetch(isWanted) {
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    if (!isWanted()) return;
    const outcome = await this.#sources.fetched(this.typed).catch((error) => error);
    if (!isWanted()) return;
    this.#fetched = outcome instanceof Error ? [] : outcome;
    this.#show();
    if (outcome instanceof Error) this.#say(outcome.message);
    else this.#say(this.typed && !this.#options.length ? gettext("Nobody by that name.") : "");
  }

  /** @param {KeyboardEvent} event */
  async #pressed(event) {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = this.#options.length;
    if (step && count) {
      event.preventDefault();
      this.#active = (Math.max(this.#active + step, -1) + count) % count;
      this.#show();
      this.#list.children[this.#active].scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && this.#active >= 0) {
      event.preventDefault();
      // A quick typist means the best match for the whole name, not for its first letters.
      if (this.#active >= this.#known.length) await this.#fetching;
      this.#choose(this.#options[this.#active]);
    }
  }

  /** @param {Option | undefined} option */
  async #choose(option) {
    try {
      await option?.run();
    } catch (error) {
      this.#say(messageOf(error));
    }
  }

  #show() {
    const rows = this.#options.map((option, index) => {
      const attributes = {
        class: "menu-item",
        role: "option",
        id: `${this.#list.id}-${index}`,
        "aria-selected": index === this.#active,
        onclick: () => this.#choose(option),
      };
      return el(
        "div",
        attributes,
        option.symbol,
        el("span", { class: "truncate" }, option.label),
        el("span", { class: "hint truncate" }, option.hint),
        el("span", { class: "grow" }),
        option.end,
      );
    });
    fill(this.#list, rows).hidden = !rows.length;
    this.input.setAttribute("aria-expanded", String(rows.length > 0));
    this.input.setAttribute("aria-activedescendant", rows[this.#active]?.id ?? "");
  }

  /** @param {string} text */
  #say(text) {
    this.#note.textContent = text;
  }
}
