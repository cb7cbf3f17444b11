import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { chats } from "./chats.js";
/** @import { Conversation } from "./conversations.js" */

const PAUSE_MS = 300;

/** How far the user has read a conversation: the server's mark, or what this tab has seen since. */
export class ReadMark {
  #conversation;
  #seen = 0;
  #reported = 0;
  report = coalesce(() => this.#send().catch(ignoreApiError), PAUSE_MS);

  /** @param {Conversation} conversation */
  constructor(conversation) {
    this.#conversation = conversation;
  }

  get #standing() {
    const { chat, thread, history } = this.#conversation;
    return thread ? history.standing : chat;
  }

  get seq() {
    return Math.max(this.#seen, this.#standing.read_seq);
  }

  /** As the server last counted. */
  get unread() {
    return this.#standing.unread;
  }

  /** The first loaded message that is unread. One that has outlived the chat's rule is not. */
  get firstUnread() {
    const { messages, firstSeq } = this.#conversation.history;
    const seq = Math.max(this.seq, firstSeq - 1);
    return messages.find(
      (one) => one.seq > seq && one.author_id !== page.me.id && one.kind !== "deleted",
    );
  }

  /** @param {number} seq */
  advance(seq) {
    if (seq <= this.seq) return;
    this.#seen = seq;
    const { chat, thread } = this.#conversation;
    // Ahead of the server, so that the count of the chat being read never flashes.
    if (!thread && seq >= chat.last_seq)
      chats.apply({ type: "read", chat_id: chat.id, user_id: page.me.id, seq });
    this.report();
  }

  /** Leaves the mark to the server again, which may have moved it back. */
  reset() {
    if (this.#seen <= this.#reported) this.#seen = this.#reported = 0;
  }

  /** Asks the server. True if the user has marked something unread. */
  async wentBack() {
    const { chat, thread, history } = this.#conversation;
    const before = this.#seen > this.#reported ? this.#reported : this.seq;
    await (thread ? history.verify() : chats.refresh(chat.id));
    if (this.#standing.read_seq >= before || !this.unread) return false;
    this.#seen = this.#reported = 0;
    return true;
  }

  async #send() {
    const seq = this.#seen;
    if (seq <= this.#reported || live.state === "offline") return;
    const { chat, thread } = this.#conversation;
    await api.post(`/chats/${chat.id}/read`, { seq, thread });
    this.#reported = seq;
  }
}
