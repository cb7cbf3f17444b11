// "Send now" waits a few seconds, in which it can be undone.
import { api } from "../api.js";
import { el } from "../dom.js";
import { Emitter } from "../emitter.js";
import { gettext, interpolate } from "../i18n.js";
import { toast, toastError } from "../toast.js";
import { selectionOf, showRefusals } from "./actions.js";
import { scheduled } from "./store.js";
/** @import { Entry } from "./store.js" */

const UNDO_MS = 5000;

/**
 * An occurrence of a series is one version of its entry.
 * @param {Entry} entry
 */
const keyOf = ({ id, version }) => `${id}:${version}`;

/** @extends {Emitter<{change: void}>} */
class SendNow extends Emitter {
  /** @type {Map<string, Entry>} What can still be undone. */
  #waiting = new Map();
  /** @type {Set<string>} What the server has been asked for, until the list shows the result. */
  #asked = new Set();

  constructor() {
    super();
    // A page that is closed, or a phone that is locked, runs no timers.
    const sendAll = () => this.#send([...this.#waiting.values()]);
    document.addEventListener("visibilitychange", () => document.hidden && sendAll());
    addEventListener("pagehide", sendAll);
    scheduled.on("change", () => {
      this.#asked = new Set(scheduled.entries.map(keyOf).filter((key) => this.#asked.has(key)));
    });
  }

  /** @param {Entry} entry */
  stateOf(entry) {
    if (this.#waiting.has(keyOf(entry))) return "waiting";
    return this.#asked.has(keyOf(entry)) ? "asked" : null;
  }

  /** @param {Entry[]} chosen */
  start(chosen) {
    // Copies, so that this press's timer cannot send what was undone and pressed again.
    const entries = chosen.filter((entry) => !this.stateOf(entry)).map((entry) => ({ ...entry }));
    for (const entry of entries) this.#waiting.set(keyOf(entry), entry);
    const undo = el("button", { type: "button", class: "button small" }, gettext("Undo"));
    const dismiss = () => undo.closest(".alert")?.remove();
    undo.addEventListener("click", () => {
      this.undo(entries);
      dismiss();
    });
    const text = interpolate(gettext("Sending messages: %(count)s"), { count: entries.length });
    if (entries.length > 1) toast([text, " ", undo], "info");
    setTimeout(() => {
      dismiss();
      this.#send(entries.filter((entry) => this.#waiting.get(keyOf(entry)) === entry));
    }, UNDO_MS);
    this.emit("change");
  }

  /** @param {Entry[]} entries */
  undo(entries) {
    for (const entry of entries) this.#waiting.delete(keyOf(entry));
    this.emit("change");
  }

  /** @param {Entry[]} entries */
  async #send(entries) {
    if (!entries.length) return;
    for (const entry of entries) this.#asked.add(keyOf(entry));
    this.undo(entries);
    const results = await api
      .post("/delayed/batch", { action: "send", ...selectionOf(entries) }, { evenIfLeaving: true })
      .catch(toastError);
    if (results) showRefusals(results);
    for (const entry of entries)
      if (!results?.done.includes(entry.id)) this.#asked.delete(keyOf(entry));
    this.emit("change");
    scheduled.reread();
  }
}

export const sendNow = new SendNow();
