import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { readJson } from "../page.js";

/** @typedef {Schemas["Section"]} Section */

/**
 * The neighbour to go before after one step up (-1) or down (1): null for the end, and undefined
 * if there is no such step.
 * @template Id
 * @param {Id[]} ids
 * @param {Id} id
 * @param {number} step
 */
export function afterStep(ids, id, step) {
  const to = ids.indexOf(id) + step;
  if (!ids.includes(id) || to < 0 || to >= ids.length) return undefined;
  return ids[step < 0 ? to : to + 1] ?? null;
}

/**
 * The sidebar's sections, which the server keeps for all of the user's tabs.
 * @extends {Emitter<{change: void}>}
 */
class Sections extends Emitter {
  /** @type {Section[]} */
  all = [];
  /** @type {Map<number, Section>} */
  #byChat = new Map();
  /** @type {Promise<unknown>} */
  #running = Promise.resolve();

  /** @param {Schemas["Sidebar"]} sidebar */
  constructor(sidebar) {
    super();
    this.#take(sidebar);
    const reread = coalesce(() => this.#inTurn(() => api.get("/me/sidebar")).catch(ignoreApiError));
    live.on("sidebar_changed", reread);
    live.on("stale", ({ chat_id }) => chat_id || reread());
    live.on("left", ({ chat_id }) => this.#forget(chat_id));
  }

  /**
   * The one that the user has put the chat into, if any.
   * @param {number} chatId
   */
  holding(chatId) {
    return this.#byChat.get(chatId);
  }

  /** @param {string} name @param {number} [chatId] */
  add(name, chatId) {
    return this.#inTurn(() => api.post("/me/sidebar/sections", { name, chat_id: chatId }));
  }

  /** @param {string} id @param {Schemas["SectionChange"]} change */
  change(id, change) {
    return this.#inTurn(() => api.patch(`/me/sidebar/sections/${id}`, change));
  }

  /** @param {string} id */
  remove(id) {
    return this.#inTurn(() => api.delete(`/me/sidebar/sections/${id}`));
  }

  /** @param {number} chatId @param {string | null} section @param {number | null} [before] */
  place(chatId, section, before = null) {
    return this.#inTurn(() => api.put(`/chats/${chatId}/section`, { section, before }));
  }

  /**
   * One request at a time, so that no reply undoes a later one.
   * @param {() => Promise<Schemas["Sidebar"]>} request
   */
  #inTurn(request) {
    const done = this.#running.then(request).then((sidebar) => this.#take(sidebar));
    this.#running = done.catch(() => {});
    return done;
  }

  /** @param {number} chatId */
  #forget(chatId) {
    const section = this.holding(chatId);
    if (section) section.chat_ids = section.chat_ids.filter((id) => id !== chatId);
    this.#byChat.delete(chatId);
  }

  /** @param {Schemas["Sidebar"]} sidebar */
  #take({ sections: fresh }) {
    if (JSON.stringify(fresh) === JSON.stringify(this.all)) return;
    this.all = fresh;
    this.#byChat = new Map(fresh.flatMap((one) => one.chat_ids.map((id) => [id, one])));
    this.emit("change");
  }
}

export const sections = new Sections(readJson("sidebar-data"));
