import { api, ignoreApiError } from "../api.js";
import { chatPath, currentChat } from "../chat/current.js";
import { language } from "../i18n.js";
import { live } from "../live.js";

/** Listens for the open chat's events of some types; returns a function that stops listening. */
export function onChatEvent(types, listener) {
  const stops = types.map((type) =>
    live.on(type, (event) => event.chat_id === currentChat.id && listener(event)),
  );
  return () => stops.forEach((stop) => stop());
}

/** Feeds the history from the live socket. */
export class Sync {
  #history;
  #connectedBefore = false;

  constructor(history) {
    this.#history = history;
    onChatEvent(["message", "message_changed", "trimmed"], (event) => {
      history.apply(event);
      if (event.message?.kind === "notice" && language !== "en") this.#translate(event.message);
    });
    live.on(
      "stale",
      ({ chat_id = currentChat.id }) => chat_id === currentChat.id && this.#catchUp(),
    );
  }

  #catchUp() {
    // The page came with its messages a moment ago. Later on even revisions may have been replaced,
    // by a restore.
    if (this.#connectedBefore) this.#history.reread();
    else this.#history.verify().catch(() => this.#history.reread());
    this.#connectedBefore = true;
  }

  // Events are worded in English.
  #translate({ seq }) {
    api
      .get(chatPath(`/messages/${seq}`))
      .then((notice) => this.#history.update(notice), ignoreApiError);
  }
}
