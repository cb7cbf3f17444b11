/** @import { Conversation } from "../stores/conversations.js" */

/**
 * Decides what counts as read in one visit. The mark is a single place, so it moves only over what
 * was on screen while the reader was looking: never over what a jump has left out.
 */
export class Reading {
  /** @type {number | null} Where the "New messages" line is. */
  lineAt = null;
  /** After a jump, until it is plain that nothing unread was left above. */
  jumped = true;
  /** After "Mark unread": what is on screen stays unread for the rest of the visit. */
  held = false;
  #conversation;
  #caughtUp = false;
  #knownSeq = 0;

  /** @param {Conversation} conversation */
  constructor(conversation) {
    this.#conversation = conversation;
  }

  /** Whether moving on means reading on. */
  get continuous() {
    return !this.jumped && !this.held;
  }

  drawLine() {
    const { mark } = this.#conversation;
    this.lineAt = mark.unread ? mark.seq + 1 : null;
  }

  /**
   * Call after each change of the history.
   * @param {boolean} watching Whether the reader sees what comes as it comes.
   */
  noteArrivals(watching) {
    const { history, mark } = this.#conversation;
    const arrived = history.lastSeq > this.#knownSeq && (!history.atEnd || mark.firstUnread);
    if (arrived && this.#caughtUp && !watching) this.lineAt = this.#knownSeq + 1;
    if (arrived) this.#caughtUp = false;
    this.#knownSeq = history.lastSeq;
  }

  /**
   * @param {number[]} visible The seqs on screen, top first.
   * @param {boolean} watched Whether the reader is looking at the screen.
   */
  look(visible, watched) {
    const { history, mark, thread } = this.#conversation;
    const last = visible.at(-1) ?? 0;
    if (this.jumped && this.#nothingUnreadBefore(visible[0] ?? history.start)) this.jumped = false;
    if (watched && this.continuous && last >= history.start && last > mark.seq)
      mark.advance(!thread && history.atEnd && last === history.end ? history.lastSeq : last);
    this.#caughtUp = history.atEnd ? !mark.firstUnread : !mark.unread;
    this.#knownSeq = history.lastSeq;
  }

  markAllRead() {
    const { history, mark } = this.#conversation;
    mark.advance(history.lastSeq);
    this.jumped = this.held = false;
    this.lineAt = null;
  }

  /** @param {number} seq */
  #nothingUnreadBefore(seq) {
    const { chat, history, mark } = this.#conversation;
    if (!mark.unread && chat.last_seq >= history.lastSeq) return true;
    const reachesMark = history.atStart || history.start <= mark.seq + 1;
    return reachesMark && (mark.firstUnread?.seq ?? seq) >= seq;
  }
}
