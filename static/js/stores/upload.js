import { api, messageOf, wasCancelled } from "../api.js";
import { Emitter } from "../emitter.js";
import { gettext, interpolate } from "../i18n.js";

/** @type {Set<Upload>} */
const running = new Set();

addEventListener("beforeunload", (event) => running.size && event.preventDefault());

/**
 * A file on its way to the server. It goes on whichever view is shown.
 * @extends {Emitter<{progress: void}>}
 */
export class Upload extends Emitter {
  share = 0;
  /** @type {StoredFile | null} */
  file = null;
  /** Why it failed; empty if it was cancelled. */
  problem = "";
  #cancel = new AbortController();

  /** @param {number} chatId @param {File} picked */
  constructor(chatId, picked) {
    super();
    this.name = picked.name;
    /** Resolves when it has ended, in whatever way. */
    this.ended = this.#send(chatId, picked);
  }

  get running() {
    return running.has(this);
  }

  cancel() {
    this.file = null;
    this.#cancel.abort();
  }

  /** @param {number} chatId @param {File} picked */
  async #send(chatId, picked) {
    const body = new FormData();
    body.set("file", picked);
    /** @param {number} share */
    const onProgress = (share) => {
      this.share = share;
      this.emit("progress");
    };
    running.add(this);
    try {
      this.file = await api.post(`/chats/${chatId}/files`, body, {
        signal: this.#cancel.signal,
        onProgress,
      });
    } catch (error) {
      const text = gettext("%(name)s was not uploaded: %(reason)s");
      if (!wasCancelled(error))
        this.problem = interpolate(text, { name: this.name, reason: messageOf(error) });
    } finally {
      running.delete(this);
    }
  }
}
