import { api, ignoreApiError } from "../api.js";
import { chatPath, currentChat } from "../chat/current.js";
import { avatar, el, fill, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { page } from "../page.js";
import { onChatEvent } from "../timeline/sync.js";
import { draft } from "./draft.js";
import { isComposing } from "./text-field.js";

const MOST_SHOWN = 7;
const MENTION_AT_END = /(?<![\p{L}\p{N}_@`])@([\p{L}\p{N}_.+-]*)$/u;

const matches = ({ username, name }, typed) =>
  [username, ...name.split(" ")].some((word) => word.toLowerCase().startsWith(typed));

/** Completes @names from the chat's members. */
export class Mentions {
  #field;
  #list;
  #members = null;
  #choices = [];
  #chosen = 0;

  constructor(field, list) {
    this.#field = field;
    this.#list = list;
    field.addEventListener("input", () => this.#suggest());
    field.addEventListener("click", () => this.#show([]));
    field.addEventListener("blur", () => this.#show([]));
    // Capturing puts this ahead of the composer, whose Enter would send.
    field.addEventListener("keydown", (event) => this.#pressed(event), { capture: true });
    list.addEventListener("mousedown", (event) => event.preventDefault());
    onChatEvent(["chat_changed"], () => (this.#members = null));
  }

  #typed() {
    return MENTION_AT_END.exec(this.#field.value.slice(0, this.#field.selectionStart))?.[1];
  }

  async #loadMembers() {
    try {
      return (await api.get(chatPath("/members"))).members.filter(({ id }) => id !== page.me.id);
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
    const everyone = ["channel", "group"].includes(currentChat.kind) && "channel".startsWith(typed);
    const exactFirst = (a, b) =>
      (b.username.toLowerCase() === typed) - (a.username.toLowerCase() === typed);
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

  #complete({ username }) {
    const end = this.#field.selectionStart;
    const typed = this.#typed();
    if (typed !== undefined)
      this.#field.setRangeText(`${username} `, end - typed.length, end, "end");
    draft.update({ text: this.#field.value });
    this.#show([]);
  }

  #show(choices, chosen = 0) {
    this.#choices = choices;
    this.#chosen = chosen;
    const option = (person, index) =>
      el(
        "li",
        {
          id: `mention-${index}`,
          class: "menu-item",
          role: "option",
          "aria-selected": index === chosen,
          onclick: () => this.#complete(person),
        },
        person.id ? avatar(person, "small") : icon("users"),
        el("span", { class: "truncate" }, person.name),
        el("span", { class: "hint" }, `@${person.username}`),
      );
    fill(this.#list, choices.map(option)).hidden = !choices.length;
    if (choices.length) this.#field.setAttribute("aria-activedescendant", `mention-${chosen}`);
    else this.#field.removeAttribute("aria-activedescendant");
  }
}
