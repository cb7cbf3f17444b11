import { api, ignoreApiError } from "../api.js";
import { gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { page } from "../page.js";

const TELL_EVERY_MS = 3000;
const SHOWN_MS = 5000;

/** @param {string[]} names */
function sentence([first, second, ...others]) {
  if (others.length) return gettext("Several people are typing…");
  if (second)
    return interpolate(gettext("%(first)s and %(second)s are typing…"), { first, second });
  return first ? interpolate(gettext("%(name)s is typing…"), { name: first }) : "";
}

/** Says who else is typing, and tells them when this user is. */
export class Typing {
  #line;
  #chat;
  /** @type {Map<number | null, {name: string, timer: number}>} */
  #typists = new Map();
  #toldAt = 0;

  /**
   * @param {HTMLElement} line
   * @param {HTMLTextAreaElement} field
   * @param {Chat} chat
   * @param {AbortSignal} signal
   */
  constructor(line, field, chat, signal) {
    this.#line = line;
    this.#chat = chat;
    field.addEventListener("input", () => field.value && this.#tell());
    live.onChat(chat.id, ["typing"], (event) => this.#started(event), signal);
    live.onChat(chat.id, ["message"], ({ message }) => this.#stopped(message.author_id), signal);
  }

  #tell() {
    const recently = Date.now() - this.#toldAt < TELL_EVERY_MS;
    if (recently || live.state !== "online" || !this.#chat.can_write) return;
    this.#toldAt = Date.now();
    api.post(`/chats/${this.#chat.id}/typing`).catch(ignoreApiError);
  }

  /** @param {ServerEvents["typing"]} event */
  #started({ user_id: id, name, is_bot }) {
    if (id === page.me.id) return;
    if (is_bot) name = interpolate(gettext("%(name)s (a bot)"), { name });
    clearTimeout(this.#typists.get(id)?.timer);
    this.#typists.set(id, { name, timer: setTimeout(() => this.#stopped(id), SHOWN_MS) });
    this.#show();
  }

  /** @param {number | null} id */
  #stopped(id) {
    clearTimeout(this.#typists.get(id)?.timer);
    if (this.#typists.delete(id)) this.#show();
  }

  #show() {
    this.#line.textContent = sentence([...this.#typists.values()].map(({ name }) => name));
  }
}
