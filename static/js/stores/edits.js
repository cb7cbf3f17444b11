import { stored } from "../stored.js";
/** @import { Conversation } from "./conversations.js" */

/**
 * A conversation's edits in progress, by seq. Those that change something outlast a reload.
 * @extends {Map<number, string>}
 */
export class Edits extends Map {
  #conversation;
  #prefix;

  /** @param {Conversation} conversation */
  constructor(conversation) {
    super();
    this.#conversation = conversation;
    this.#prefix = `edit:${conversation.chat.id}:${conversation.thread ?? 0}:`;
    for (const key of stored.keysUnder(this.#prefix))
      super.set(Number(key.slice(this.#prefix.length)), stored.get(key));
  }

  /** @param {number} seq @param {string} text */
  set(seq, text) {
    if (text === this.#conversation.history.get(seq)?.text) stored.remove(this.#prefix + seq);
    else stored.set(this.#prefix + seq, text);
    return super.set(seq, text);
  }

  /** @param {number} seq */
  delete(seq) {
    stored.remove(this.#prefix + seq);
    return super.delete(seq);
  }

  clear() {
    for (const seq of this.keys()) this.delete(seq);
  }
}
