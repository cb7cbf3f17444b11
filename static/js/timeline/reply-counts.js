import { api, ignoreApiError } from "../api.js";
import { chatPath } from "../chat/current.js";
import { coalesce } from "../coalesce.js";
import { onChatEvent } from "./sync.js";

const PAUSE_MS = 200;

/**
 * A reply changes its original's count with no event of its own. Asking, unlike adding one, never
 * counts twice.
 */
export class ReplyCounts {
  #history;
  #answered = new Set();
  #recount = coalesce(() => this.#readCounts(), PAUSE_MS);

  constructor(history) {
    this.#history = history;
    onChatEvent(["message", "message_changed"], ({ type, message }) => {
      if (!message.reply_to || (type === "message_changed" && message.kind !== "deleted")) return;
      this.#answered.add(message.reply_to.seq);
      this.#recount();
    });
  }

  async #readCounts() {
    for (const seq of this.#answered) {
      this.#answered.delete(seq);
      if (!this.#history.get(seq)) continue;
      const original = await api.get(chatPath(`/messages/${seq}`)).catch(ignoreApiError);
      const shown = this.#history.get(seq);
      if (original && shown) this.#history.update({ ...shown, reply_count: original.reply_count });
    }
  }
}
