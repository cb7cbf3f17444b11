import { api, ignoreApiError } from "../api.js";
import { el, fill, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { avatar } from "../person.js";
import { isComposing } from "./text-field.js";
/** @import { Conversation } from "../stores/conversations.js" */

/** @typedef {Pick<Person, "username" | "name"> & Partial<Person>} Choice */

const MOST_SHOWN = 7;
const MENTION_AT_END = /(?<![\p{L}\p{N}_@`])@([\p{L}\p{N}_.+-]*)$/u;

/** @param {Choice} person @param {string} typed */
const matches = ({ username, name }, typed) =>
  [username, ...name.split(" ")].some((word) => word.toLowerCase().startsWith(typed));

/** Completes @names from the chat's members. */
export class Mentions {
  #field;
  #list;
  #chat;
  #draft;
  /** @type {Promise<Choice[]> | null} */
  #members = null;
  /** @type {Choice[]} */
  #choices = [];
  #chosen = 0;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {HTMLElement} list
   * @param {Conversation} conversation
   * @param {AbortSignal} signal
   */
  constructor(field, list, { chat, draft }, signal) {
    this.#chat = chat;
    this.#draft = draft;
    this.#field = field;
    this.#list = list;
    field.addEventListener("input", () => this.#suggest());
    field.addEventListener("click", () => this.#show([]));
    field.addEventListener("blur", () => this.#show([]));
    // Capturing puts this ahead of the composer, whose Enter would send.
    field.addEventListener("keydown", (event) => this.#pressed(event), { capture: true });
    list.addEventListener("mousedown", (event) => event.preventDefault());
    live.onChat(chat.id, ["chat_changed"], () => (this.#members = null), signal);
  }

  #typed() {
    return MENTION_AT_END.exec(this.#field.value.slice(0, this.#field.selectionStart))?.[1];
  }

  async #loadMembers() {
    try {
      return (await api.get(`/chats/${this.#chat.id}/members`)).members.filter(
        ({ id }) => id !== page.me.id,
      );
    } catch (error) {
      ignoreApiError(error);
      this.#members = null;
      return [];
    }
  }

  async #suggest() {
    if (this.#typed() === undefined) return this.#show([]);
    const members = await (this.#members ??= this.#loadMembers());
    const typed = this.#typed()?.toLowerCase();
    if (typed === undefined) return this.#show([]);
    const everyone = ["channel", "group"].includes(this.#chat.kind) && "channel".startsWith(typed);
    /** @param {Choice} a @param {Choice} b */
    const exactFirst = (a, b) =>
      Number(b.username.toLowerCase() === typed) - Number(a.username.toLowerCase() === typed);
    const people = members
      .filter((member) => matches(member, typed))
      .sort(exactFirst)
      .slice(0, MOST_SHOWN);
    this.#show(
      everyone
        ? [...people, { username: "channel", name: gettext("Everyone in this chat") }]
        : people,
    );
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const count = this.#choices.length;
    if (!count || isComposing(event) || event.shiftKey) return;
    if (event.key === "ArrowDown") this.#show(this.#choices, (this.#chosen + 1) % count);
    else if (event.key === "ArrowUp") this.#show(this.#choices, (this.#chosen + count - 1) % count);
    else if (event.key === "Enter" || event.key === "Tab")
      this.#complete(this.#choices[this.#chosen]);
    else if (event.key === "Escape") this.#show([]);
    else return;
    event.preventDefault();
  }

  /** @param {Choice} choice */
  #complete({ username }) {
    const end = this.#field.selectionStart;
    const typed = this.#typed();
    if (typed !== undefined)
      this.#field.setRangeText(`${username} `, end - typed.length, end, "end");
    this.#draft.update({ text: this.#field.value });
    this.#show([]);
  }

  /** @param {Choice[]} choices */
  #show(choices, chosen = 0) {
    this.#choices = choices;
    this.#chosen = chosen;
    /** @param {Choice} person @param {number} index */
    const option = (person, index) =>
      el(
        "li",
        {
          id: `${this.#list.id}-${index}`,
          class: "menu-item",
          role: "option",
          "aria-selected": index === chosen,
          onclick: () => this.#complete(person),
        },
        person.id ? avatar({ ...person, id: person.id }, "small") : icon("users"),
        el("span", { class: "truncate" }, person.name),
        el("span", { class: "hint" }, `@${person.username}`),
      );
    fill(this.#list, choices.map(option)).hidden = !choices.length;
    if (choices.length)
      this.#field.setAttribute("aria-activedescendant", `${this.#list.id}-${chosen}`);
    else this.#field.removeAttribute("aria-activedescendant");
  }
}
