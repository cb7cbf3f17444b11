import { ignoreApiError } from "../api.js";

const SOONEST_MS = 1000;
const LATEST_MS = 60_000;

/**
 * Takes messages off the screen as they pass the chat's maximum age, which no event announces.
 * The browser's clock only says when to ask; the server's decides, unless it cannot be reached.
 */
export class Expiry {
  #history;
  #timer = null;
  #checkAt = Infinity;

  constructor(history) {
    this.#history = history;
    history.on("change", () => this.#plan());
    this.#plan();
  }

  #expiresAt(message) {
    return Date.parse(message.sent_at) + this.#history.maxAge * 1000;
  }

  #plan() {
    const [oldest] = this.#history.messages;
    if (!this.#history.maxAge || !oldest) return;
    const wait = Math.max(
      SOONEST_MS,
      Math.min(LATEST_MS, Math.abs(this.#expiresAt(oldest) - Date.now())),
    );
    if (Date.now() + wait >= this.#checkAt) return;
    this.#checkAt = Date.now() + wait;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), wait);
  }

  async #check() {
    const history = this.#history;
    await history.verify().catch((error) => {
      ignoreApiError(error);
      if (history.maxAge)
        history.trim(
          history.messages.find((message) => this.#expiresAt(message) > Date.now())?.seq ??
            history.end + 1,
        );
    });
    this.#checkAt = Infinity;
    this.#plan();
  }
}
