import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { page } from "../page.js";

/**
 * The profiles that have changed while this page was open. Messages and chats bring their people's
 * names along, so the others need no place here.
 * @extends {Emitter<{change: Person}>}
 */
class People extends Emitter {
  /** @type {Map<number | null, {person: Person, names: Set<string>}>} */
  #changed = new Map();

  constructor() {
    super();
    live.on("person_changed", ({ person, former_name }) => {
      const names = this.#changed.get(person.id)?.names ?? new Set();
      this.#changed.set(person.id, { person, names: names.add(former_name).add(person.name) });
      if (person.id === page.me.id) Object.assign(page.me, person);
      this.emit("change", person);
    });
    // A later change may have been missed, and everything is read again anyway.
    live.on("stale", ({ chat_id }) => chat_id || this.#changed.clear());
  }

  get anyChanged() {
    return this.#changed.size > 0;
  }

  /**
   * The person as they are now. A message that goes under a name of its own, as a reminder does,
   * keeps it.
   * @template {{id: number | null, name: string}} Shown
   * @param {Shown} shown
   */
  latest(shown) {
    const known = this.#changed.get(shown.id);
    return known?.names.has(shown.name) ? known.person : shown;
  }
}

export const people = new People();
