// @ts-nocheck
import { api } from "../api.js";
import { el, fill, iconButton } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { avatar } from "../person.js";
import { Combobox, personOption } from "./combobox.js";
import { matching } from "./matching.js";

/** Chooses several people by name. With `eager`, it suggests some before anything is typed. */
export class PeoplePicker {
  element;
  #chosen = new Map();
  #chips = el("div", { class: "row wrap chips" });
  #box;

  constructor({ except = [], eager = true } = {}) {
    const offered = ({ id }) => id !== page.me.id && !except.includes(id) && !this.#chosen.has(id);
    const fetched = async (typed) => {
      const { users } = typed || eager ? await api.get("/users", { q: typed }) : { users: [] };
      const people = matching(users.filter(offered), typed, (person) => [
        person.username,
        person.name,
      ]);
      return people.map((person) => personOption(person, () => this.#add(person)));
    };
    this.#box = new Combobox({ label: gettext("Find people by name"), fetched });
    this.#box.input.addEventListener("keydown", ({ key, repeat, target }) => {
      if (key === "Backspace" && !repeat && !target.value)
        this.#remove([...this.#chosen.keys()].at(-1));
    });
    this.element = el(
      "div",
      { class: "stack tight" },
      this.#chips,
      this.#box.input,
      this.#box.suggestions,
    );
  }

  /** Usernames that were typed or pasted count too, so that nobody is dropped in silence. */
  get usernames() {
    const typed = this.#box.typed
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map((name) => name.replace(/^@/, ""));
    const names = [...[...this.#chosen.values()].map((person) => person.username), ...typed];
    return [...new Set(names.map((name) => name.toLowerCase()))];
  }

  #add(person) {
    this.#chosen.set(person.id, person);
    this.#box.input.value = "";
    this.#show();
  }

  #remove(id) {
    this.#chosen.delete(id);
    this.#show();
  }

  #show() {
    const chip = (person) => {
      const remove = iconButton(
        "close",
        interpolate(gettext("Remove %(name)s"), person),
        () => this.#remove(person.id),
        "small",
      );
      return el(
        "span",
        { class: "chip" },
        avatar(person, "small"),
        el("span", { class: "truncate" }, person.name),
        remove,
      );
    };
    fill(this.#chips, [...this.#chosen.values()].map(chip));
    this.#box.refresh();
    this.#box.input.focus();
  }
}
