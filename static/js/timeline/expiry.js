import { ignoreApiError } from "../api.js";
/** @import { History } from "../stores/history.js" */

const SOONEST_MS = 1000;
const LATEST_MS = 60_000;

/**
 * Takes messages off the screen as they pass the chat's maximum age, which no event announces.
 * The browser's clock only says when to ask; the server's decides, unless it cannot be reached.
 */
export class Expiry {
  #history;
  #signal;
  #timer = 0;
  #checkAt = Infinity;

  /** @param {History} history @param {AbortSignal} signal */
  constructor(history, signal) {
    this.#history = history;
    this.#signal = signal;
    history.on("change", () => this.#plan(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    // While the chat was not shown, something that it quotes may have expired.
    this.#plan(SOONEST_MS);
  }

  #plan(latest = LATEST_MS) {
    const { expiresAt } = this.#history;
    if (expiresAt === Infinity || this.#signal.aborted) return;
    const wait = Math.max(SOONEST_MS, Math.min(latest, Math.abs(expiresAt - Date.now())));
    if (Date.now() + wait >= this.#checkAt) return;
    this.#checkAt = Date.now() + wait;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), wait);
  }

  async #check() {
    const history = this.#history;
    await history.verify().catch((error) => {
      ignoreApiError(error);
      history.cutExpired();
      history.changed();
    });
    this.#checkAt = Infinity;
    this.#plan();
  }
}
