import { Emitter } from "./emitter.js";

const LOGGED_OUT = 4401;
// The server pings every 25 s; a dead connection may never report that it closed.
const SILENCE_LIMIT_MS = 60_000;
const SUBMITTING_MS = 10_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

/**
 * @typedef {"connecting" | "online" | "offline"} State
 * @typedef {ServerEvents & {state: State, stale: {chat_id?: number}}} LiveEvents
 */

/**
 * The tab's one WebSocket. Emits every server event under its type, and two of its own:
 * `state` ("connecting", "online", "offline") and `stale` (events may have been missed: read again;
 * it has a `chat_id` if only that chat's).
 * @extends {Emitter<LiveEvents>}
 */
class Live extends Emitter {
  /** @type {State} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #submittedAt = -Infinity;
  #failures = 0;

  /**
   * Listens to one chat's events until `signal` aborts.
   * @template {keyof ServerEvents} Type
   * @param {number} chatId
   * @param {Type[]} types
   * @param {(event: LiveEvents[Type]) => unknown} listener
   * @param {AbortSignal} signal
   */
  onChat(chatId, types, listener, signal) {
    for (const type of types)
      this.on(
        type,
        (event) => "chat_id" in event && event.chat_id === chatId && listener(event),
        signal,
      );
  }

  start() {
    addEventListener("submit", (event) => {
      if (!event.defaultPrevented) this.#submittedAt = Date.now();
    });
    addEventListener("online", () => this.#connect());
    addEventListener("offline", () => this.#retry());
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", (event) => event.persisted && this.#connect());
    this.#connect();
  }

  /** @param {"active" | "idle"} text @returns {boolean} Whether it went. */
  send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(text);
    return true;
  }

  #connect() {
    this.#close();
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/events`);
    this.#socket.onmessage = ({ data }) => this.#receive([JSON.parse(data)].flat());
    this.#socket.onclose = ({ code }) => (code === LOGGED_OUT ? this.#logIn() : this.#retry());
    this.#after(SILENCE_LIMIT_MS, () => this.#retry());
  }

  /** @param {ServerEvent[]} events */
  #receive(events) {
    this.#after(SILENCE_LIMIT_MS, () => this.#retry());
    for (const event of events) {
      if (event.type === "ready") {
        this.#failures = 0;
        this.#enter("online");
      }
      this.emit(event.type, event);
      if (event.type === "ready" || event.type === "resync")
        this.emit("stale", { chat_id: "chat_id" in event ? event.chat_id : undefined });
    }
  }

  #retry() {
    this.#close();
    this.#enter("offline");
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The jitter keeps a restarted server from meeting every tab at once.
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#connect());
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #logIn() {
    this.#close();
    // The form that ended the login, by logging out for example, leads on by itself.
    if (Date.now() - this.#submittedAt < SUBMITTING_MS) return this.#retry();
    location.assign(`/login?${new URLSearchParams({ next: location.pathname + location.search })}`);
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    document.documentElement.dataset.live = state;
    this.emit("state", state);
  }
}

export const live = new Live();
