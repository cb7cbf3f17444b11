import { page } from "./page.js";

const PREFIX = `tidechat:1:${page.me.id}:`; // The 1 is the version of what is stored.

/** JSON in localStorage, apart for each user of this browser. */
export const stored = {
  /** @param {string} key */
  get: (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null"),
  /** @param {string} key @param {unknown} value */
  set: (key, value) => localStorage.setItem(PREFIX + key, JSON.stringify(value)),
  /** @param {string} key */
  remove: (key) => localStorage.removeItem(PREFIX + key),
  /** @param {string} start */
  keysUnder: (start) =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length)),
  /** @param {string} start @returns {any[]} */
  under: (start) => stored.keysUnder(start).map(stored.get).filter(Boolean),
  /**
   * Calls the listener whenever another tab changes a key that begins with `start`.
   * @param {string} start
   * @param {(key: string) => void} listener
   */
  watch(start, listener) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX + start)) listener(key.slice(PREFIX.length));
    });
  },
};
