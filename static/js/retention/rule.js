import { api, ApiError, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { painted } from "../timeline/paced.js";

const PAUSE_MS = 500;
const RETRY_MS = 5000;
const SOONEST_MS = 1000;
// The browser's clock can be wrong, and its timers stand still while a laptop sleeps.
const LATEST_MS = 10 * 60_000;

/** @type {Map<number, Schemas["Overview"]>} So that the header of a chat is whole at once. */
const lastKnown = new Map();

/**
 * An open chat's rule.
 * @extends {Emitter<{change: Schemas["Overview"]}>}
 */
export class ChatRule extends Emitter {
  refresh = coalesce(() => this.load().catch((error) => this.#retry(error)), PAUSE_MS);
  #signal;
  #timer = 0;
  #asked = 0;
  #answered = 0;

  /** @param {Chat} chat @param {AbortSignal} signal */
  constructor(chat, signal) {
    super();
    this.chat = chat;
    this.#signal = signal;
  }

  get known() {
    return lastKnown.get(this.chat.id);
  }

  async load() {
    const [turn, options] = [++this.#asked, { signal: this.#signal }];
    const rule = await api.get(`/chats/${this.chat.id}/retention`, undefined, options);
    if (turn < this.#answered) return;
    this.#answered = turn;
    lastKnown.set(this.chat.id, rule);
    this.emit("change", rule);
    this.#awaitEndOfGrace(rule.pending);
  }

  follow() {
    const [{ id }, signal] = [this.chat, this.#signal];
    live.on("stale", ({ chat_id }) => (chat_id ?? id) === id && this.refresh(), signal);
    live.onChat(id, ["retention_changed", "chat_changed", "trimmed"], this.refresh, signal);
    live.onChat(
      id,
      ["message"],
      ({ message }) => message.code?.startsWith("retention_") && this.refresh(),
      signal,
    );
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    if (this.known) this.emit("change", this.known);
    if (live.state !== "online") return;
    // Checking a rule that is shown already can wait for the messages.
    if (this.known) painted().then(this.refresh);
    else this.refresh();
  }

  /** No event says that MySQL is back. @param {unknown} error */
  #retry(error) {
    ignoreApiError(error);
    if (!(error instanceof ApiError && error.temporary) || this.#signal.aborted) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.refresh, RETRY_MS);
  }

  /**
   * No event marks that moment. Asking then also makes the server apply the new rule.
   * @param {Schemas["Pending"] | null} pending
   */
  #awaitEndOfGrace(pending) {
    clearTimeout(this.#timer);
    if (!pending || this.#signal.aborted) return;
    const wait = Math.abs(Date.parse(pending.effective_at) - Date.now());
    this.#timer = setTimeout(this.refresh, Math.max(SOONEST_MS, Math.min(wait, LATEST_MS)));
  }
}
