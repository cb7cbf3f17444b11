import { api } from "../api.js";
import { kindBadge } from "../chat/identity.js";
import { el, fill, iconButton } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { avatar } from "../person.js";
import { Combobox, personOption } from "./combobox.js";
import { peopleCalled } from "./typed-people.js";

/** Chooses several people by name. */
export class PeoplePicker {
  element;
  /** @type {Map<number, Person>} */
  #chosen = new Map();
  #chips = el("div", { class: "row wrap chips" });
  #box;

  /**
   * @param {object} [options]
   * @param {number} [options.outside] A chat whose members are not offered.
   * @param {boolean} [options.eager] Whether to suggest people before anything is typed.
   */
  constructor({ outside, eager = true } = {}) {
    /** @param {string} typed */
    const fetched = async (typed) => {
      if (!typed && !eager) return [];
      const { users } = await api.get("/users", { q: typed, outside });
      return users
        .filter(({ id }) => id !== page.me.id && !this.#chosen.has(id))
        .map((person) => personOption(person, () => this.#add([person])));
    };
    this.#box = new Combobox({ label: gettext("Find people by name"), fetched });
    const { input, suggestions } = this.#box;
    input.addEventListener("keydown", ({ key, repeat }) => {
      const last = [...this.#chosen.keys()].at(-1);
      if (key === "Backspace" && !repeat && !input.value && last) this.#remove(last);
    });
    this.element = el("div", { class: "stack tight" }, this.#chips, input, suggestions);
  }

  /** Text that is left in the field counts too, so that nobody is dropped in silence. */
  async usernames() {
    if (this.#box.typed) this.#add(await peopleCalled(this.#box.typed));
    return [...this.#chosen.values()].map((person) => person.username);
  }

  async atLeastOne() {
    const usernames = await this.usernames();
    if (!usernames.length) throw new Error(gettext("Choose at least one person."));
    return usernames;
  }

  /** @param {Person[]} people */
  #add(people) {
    for (const person of people) this.#chosen.set(person.id, person);
    this.#box.input.value = "";
    this.#show();
  }

  /** @param {number} id */
  #remove(id) {
    this.#chosen.delete(id);
    this.#show();
  }

  #show() {
    /** @param {Person} person */
    const chip = (person) => {
      const label = interpolate(gettext("Remove %(name)s"), person);
      return el(
        "span",
        { class: "chip", title: `@${person.username}` },
        avatar(person, "small"),
        el("span", { class: "truncate" }, person.name),
        kindBadge(person),
        iconButton("close", label, () => this.#remove(person.id), "small"),
      );
    };
    fill(this.#chips, [...this.#chosen.values()].map(chip));
    this.#box.refresh();
    this.#box.input.focus();
  }
}
