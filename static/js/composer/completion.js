import { api, ignoreApiError } from "../api.js";
import { kindBadge } from "../chat/identity.js";
import { el, fill, icon } from "../dom.js";
import { avatar } from "../person.js";
import { isInCode, replaceText } from "./text-edits.js";
import { isComposing } from "./text-field.js";

/** @typedef {Schemas["Completion"]} Choice */

// Not "#12" or ":D", after which Enter should send.
const WORD_AT_END =
  /(?<![\p{L}\p{N}_@#:/&])(?:@[\p{L}\p{N}_.-]{0,64}|#(?!\d+$)[\p{L}\p{N}_-]{0,64}|:[a-z+][\w+-]{1,40})$/u;

const COMMAND = /^\/[\p{L}\p{N}_-]{0,32}$/u;

/** @param {Choice} choice */
function parts({ kind, text, label, person }) {
  const name = el("span", { class: "truncate" }, label);
  if (kind === "emoji") return [el("span", {}, text), name];
  if (kind === "command") return [el("strong", {}, text), name];
  const sign = person ? avatar(person, "small") : icon(kind === "channel" ? "hash" : "users");
  return [sign, name, kindBadge(person), el("span", { class: "hint" }, text)];
}

/** Completes a word that begins with `@`, `#`, `:` or `/` from what the server offers for it. */
export class Completion {
  #field;
  #list;
  #chatId;
  /** @type {Choice[]} */
  #choices = [];
  #chosen = 0;
  /** @type {AbortController | null} The question that has no answer yet. */
  #asking = null;
  #takeAnswer = false;

  /** @param {HTMLTextAreaElement} field @param {HTMLElement} list @param {number} chatId */
  constructor(field, list, chatId) {
    this.#field = field;
    this.#list = list;
    this.#chatId = chatId;
    field.addEventListener("input", () => this.#ask());
    field.addEventListener("click", () => this.#close());
    field.addEventListener("blur", () => this.#close());
    // Capturing puts this ahead of the composer, whose Enter would send.
    field.addEventListener("keydown", (event) => this.#pressed(event), { capture: true });
    list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  #word() {
    const before = this.#field.value.slice(0, this.#field.selectionStart);
    if (COMMAND.test(before)) return before;
    return isInCode(before) ? undefined : WORD_AT_END.exec(before.slice(-70))?.[0];
  }

  async #ask() {
    const q = this.#word();
    if (!q) return this.#close();
    this.#asking?.abort();
    this.#takeAnswer = false;
    const { signal } = (this.#asking = new AbortController());
    const answer = await api
      .get(`/chats/${this.#chatId}/completions`, { q }, { signal })
      .catch(ignoreApiError);
    if (signal.aborted) return;
    this.#asking = null;
    this.#show(q === this.#word() ? (answer?.completions ?? []) : []);
    if (this.#takeAnswer && this.#choices.length) this.#take(this.#choices[0]);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const count = this.#choices.length;
    if (!count || isComposing(event) || event.shiftKey) return;
    if (event.key === "ArrowDown") this.#show(this.#choices, (this.#chosen + 1) % count);
    else if (event.key === "ArrowUp") this.#show(this.#choices, (this.#chosen + count - 1) % count);
    else if (event.key === "Escape") this.#close();
    else if (event.key !== "Enter" && event.key !== "Tab") return;
    // A command that is typed out needs no second Enter.
    else if (event.key === "Enter" && this.#isWholeCommand()) return this.#close();
    // The list is still that of a shorter word, and its first row may be somebody else.
    else if (this.#asking && !this.#chosen) this.#takeAnswer = true;
    else this.#take(this.#choices[this.#chosen]);
    event.preventDefault();
  }

  #isWholeCommand() {
    const { kind, text } = this.#choices[this.#chosen];
    return kind === "command" && text === this.#field.value;
  }

  /** @param {Choice} choice */
  #take({ text }) {
    const end = this.#field.selectionStart;
    const word = this.#word();
    if (word) replaceText(this.#field, end - word.length, end, `${text} `);
    this.#close();
  }

  #close() {
    this.#asking?.abort();
    this.#asking = null;
    this.#show([]);
  }

  /** @param {Choice[]} choices */
  #show(choices, chosen = 0) {
    this.#choices = choices;
    this.#chosen = chosen;
    const options = choices.map((choice, index) =>
      el(
        "li",
        {
          id: `${this.#list.id}-${index}`,
          class: "menu-item",
          role: "option",
          "aria-selected": index === chosen,
          onclick: () => this.#take(choice),
        },
        parts(choice),
      ),
    );
    fill(this.#list, options).hidden = !choices.length;
    if (choices.length) this.#field.setAttribute("aria-activedescendant", options[chosen].id);
    else this.#field.removeAttribute("aria-activedescendant");
  }
}
