import { page } from "./page.js";

const PREFIX = `tidechat:1:${page.me.id}:`; // The 1 is the version of what is stored.

/** JSON in localStorage, apart for each user of this browser. */
export const stored = {
  get: (key) => JSON.parse(localStorage.getItem(PREFIX + key)),
  set: (key, value) => localStorage.setItem(PREFIX + key, JSON.stringify(value)),
  remove: (key) => localStorage.removeItem(PREFIX + key),
  /** Calls the listener with the new value whenever another tab changes it. */
  watch(key, listener) {
    addEventListener(
      "storage",
      (event) => event.key === PREFIX + key && listener(JSON.parse(event.newValue)),
    );
  },
  under: (start) =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => JSON.parse(localStorage.getItem(key))),
};
