import { api, ignoreApiError } from "../api.js";
import { chatEvents, chatPath, currentChat } from "../chat/current.js";
import { coalesce } from "../coalesce.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { onChatEvent } from "./sync.js";

const PAUSE_MS = 300;

/**
 * Tells the server how far the reader has really looked, and shows "Seen" once the other person
 * has.
 */
export class ReadMarks {
  #timeline;
  #history;
  #seen = document.getElementById("seen");
  #reported = currentChat.read_seq;
  #report = coalesce(() => this.#send(), PAUSE_MS);

  constructor(timeline, history) {
    this.#timeline = timeline;
    this.#history = history;
    timeline.on("move", () => this.#look());
    addEventListener("focus", () => this.#look());
    live.on("stale", () => this.#look());
    chatEvents.on("change", () => this.#look());
    onChatEvent(["read"], ({ user_id, seq }) => {
      const reader = user_id === page.me.id ? currentChat : currentChat.peer;
      if (reader) reader.read_seq = Math.max(reader.read_seq, seq);
      this.#showSeen();
    });
  }

  #look() {
    if (this.#timeline.watched)
      currentChat.read_seq = Math.max(currentChat.read_seq, this.#timeline.lastVisibleSeq);
    if (currentChat.read_seq > this.#reported) this.#report();
    this.#showSeen();
  }

  async #send() {
    const seq = currentChat.read_seq;
    if (seq <= this.#reported || live.state === "offline") return;
    await api.post(chatPath("/read"), { seq }).then(() => (this.#reported = seq), ignoreApiError);
  }

  #showSeen() {
    const newest = this.#history.get(this.#history.lastSeq);
    const mine = newest?.kind === "text" && newest.author_id === page.me.id;
    this.#seen.hidden = !(mine && currentChat.peer?.read_seq >= newest.seq);
  }
}
