import { api, ignoreApiError } from "../api.js";
import { el, fill, findAll } from "../dom.js";
import { chats } from "../stores/chats.js";

const MOST = 6;
const FILTERS = ["from:", "in:", "before:", "after:", "on:", "has:", "is:"];
const DAYS = ["today", "yesterday"];
/** @type {Record<string, string[]>} */
const VALUES = {
  has: ["file", "image", "link"],
  is: ["kept", "pinned", "thread"],
  before: DAYS,
  after: DAYS,
  on: DAYS,
};
const LAST_WORD = /(?:^|\s)-?((?:(\w+):)?(\S*))$/;

/** @typedef {{text: string, label?: string}} Choice */

/** @param {string} value */
const quoted = (value) => (/\s/.test(value) ? `"${value}"` : value);

/** @param {string} filter @param {string} start @returns {Promise<Choice[]>} */
async function values(filter, start) {
  if (filter === "from") {
    const reply = await api.get("/users", { q: start }).catch(ignoreApiError);
    const people = (reply?.users ?? []).map((one) => ({ text: one.username, label: one.name }));
    return "me".startsWith(start) ? [{ text: "me" }, ...people] : people;
  }
  const known =
    filter === "in"
      ? chats.all.map((chat) => chat.peer?.username ?? chat.title)
      : (VALUES[filter] ?? []);
  return known.filter((one) => one.toLowerCase().startsWith(start)).map((text) => ({ text }));
}

/** Offers filters, and their values, for the word being typed. Tab takes the first. */
export class FilterCompletion {
  #field;
  #row;

  /** @param {HTMLInputElement} field @param {HTMLElement} row */
  constructor(field, row) {
    this.#field = field;
    this.#row = row;
    field.addEventListener("keydown", (event) => {
      const [first] = findAll(row, "button");
      if (event.key !== "Tab" || event.shiftKey || !first || !/\S$/.test(field.value)) return;
      event.preventDefault();
      first.click();
    });
  }

  /** @returns {Promise<string>} What is typed, less a last filter that is still unfinished. */
  async offer() {
    const typed = this.#field.value;
    const [, word = "", prefix = "", rest = ""] = LAST_WORD.exec(typed) ?? [];
    const [filter, start] = [prefix.toLowerCase(), rest.toLowerCase().replace(/^["@#]+/, "")];
    /** @type {Choice[]} */
    const choices = filter
      ? (await values(filter, start))
          .slice(0, MOST)
          .map(({ text, label }) => ({ text: `${filter}:${quoted(text)}`, label }))
      : FILTERS.filter((one) => one.startsWith(start)).map((text) => ({ text }));
    if (typed !== this.#field.value) return typed;
    const isFinished = choices.some(
      ({ text, label }) =>
        text.toLowerCase() === word.toLowerCase() || label?.toLowerCase() === start,
    );
    const before = typed.slice(0, typed.length - word.length);
    fill(this.#row, isFinished ? [] : choices.map((choice) => this.#button(before, choice)));
    return filter && !isFinished && choices.length ? before.replace(/-$/, "") : typed;
  }

  /** @param {string} before @param {Choice} choice */
  #button(before, { text, label }) {
    const take = () => {
      this.#field.value = before + (text.endsWith(":") ? text : `${text} `);
      this.#field.focus();
      this.#field.dispatchEvent(new Event("input"));
    };
    const attributes = { type: "button", class: "button small", onclick: take };
    return el("button", attributes, text, label && el("span", { class: "muted" }, label));
  }
}
