import { api, ignoreApiError } from "../api.js";
import { gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { onChatEvent } from "../timeline/sync.js";
import { chatPath, currentChat } from "./current.js";

const TELL_EVERY_MS = 3000;
const SHOWN_MS = 5000;

function sentence([first, second, ...others]) {
  if (others.length) return gettext("Several people are typing…");
  if (second)
    return interpolate(gettext("%(first)s and %(second)s are typing…"), { first, second });
  return first ? interpolate(gettext("%(name)s is typing…"), { name: first }) : "";
}

/** Says who else is typing, and tells them when this user is. */
export class Typing {
  #line;
  #typists = new Map();
  #toldAt = 0;

  constructor(line, field) {
    this.#line = line;
    field.addEventListener("input", () => field.value && this.#tell());
    onChatEvent(
      ["typing"],
      ({ user_id, name }) => user_id !== page.me.id && this.#started(user_id, name),
    );
    onChatEvent(["message"], ({ message }) => this.#stopped(message.author_id));
  }

  #tell() {
    if (
      Date.now() - this.#toldAt < TELL_EVERY_MS ||
      live.state !== "online" ||
      !currentChat.can_write
    )
      return;
    this.#toldAt = Date.now();
    api.post(chatPath("/typing")).catch(ignoreApiError);
  }

  #started(id, name) {
    clearTimeout(this.#typists.get(id)?.timer);
    this.#typists.set(id, { name, timer: setTimeout(() => this.#stopped(id), SHOWN_MS) });
    this.#show();
  }

  #stopped(id) {
    clearTimeout(this.#typists.get(id)?.timer);
    if (this.#typists.delete(id)) this.#show();
  }

  #show() {
    this.#line.textContent = sentence([...this.#typists.values()].map(({ name }) => name));
  }
}
