import { Emitter } from "../emitter.js";
import { excerpt } from "../messages/excerpt.js";

const GONE = { gone: true, author_name: "", text: "" };

/** @typedef {Schemas["MessagePage"] & {root?: Message | null}} Page */

/**
 * A run of messages with nothing missing between its ends. Seqs have gaps all the same: a chat's
 * main view and its threads share one numbering.
 * @extends {Emitter<{change: void}>}
 */
export class MessageWindow extends Emitter {
  /** @type {Message[]} */
  messages = [];
  /** @type {Message | null} What a thread answers, unless it has been pruned. */
  root = null;
  atStart = false;
  atEnd = false;
  /** These three are the whole chat's. */
  firstSeq = 0;
  lastSeq = 0;
  /** @type {number | null} */
  maxAge = null;

  get start() {
    return this.messages[0]?.seq ?? this.lastSeq + 1;
  }
  get end() {
    return this.messages.at(-1)?.seq ?? 0;
  }

  /** When the oldest message passes the chat's maximum age, by the server's clock. */
  get expiresAt() {
    const oldest = this.root ?? this.messages[0];
    return oldest && this.maxAge ? Date.parse(oldest.sent_at) + this.maxAge * 1000 : Infinity;
  }

  /** @param {number} seq */
  get(seq) {
    return this.root?.seq === seq ? this.root : this.messages.findLast((one) => one.seq === seq);
  }

  /**
   * Whether a message with this seq would be here if there were one.
   * @param {number} seq
   */
  covers(seq) {
    return (this.atStart || seq >= this.start) && (this.atEnd || seq <= this.end);
  }

  /** @param {Page} page */
  replace(page) {
    this.messages = page.messages;
    this.root = page.root ?? null;
    this.atStart = !page.has_older;
    this.atEnd = !page.has_newer;
    this.firstSeq = page.first_seq;
    this.lastSeq = page.last_seq;
    this.maxAge = page.max_age;
  }

  /** @param {Page} page The one before `start`. */
  prepend(page) {
    this.messages = [...page.messages.filter(({ seq }) => seq < this.start), ...this.messages];
    this.atStart = !page.has_older;
    this.cut(page.first_seq);
  }

  /** @param {Page} page The one after `end`. */
  append(page) {
    this.messages = [...this.messages, ...page.messages.filter(({ seq }) => seq > this.end)];
    this.atEnd = !page.has_newer;
    this.lastSeq = Math.max(this.lastSeq, page.last_seq);
    this.cut(page.first_seq);
  }

  /**
   * Changes a message if it is here.
   * @param {number} seq
   * @param {Partial<Message>} changes
   */
  amend(seq, changes) {
    this.#map((message) => (message.seq === seq ? { ...message, ...changes } : message));
  }

  /**
   * Takes a changed message, also into the quotes of it.
   * @param {Message} message
   */
  update(message) {
    const { seq, kind, author_name } = message;
    this.amend(seq, message);
    const quote = kind === "deleted" ? GONE : { author_name, text: excerpt(message) };
    this.#requote((quoted) => quoted === seq, quote);
  }

  /**
   * Drops what has been pruned.
   * @param {number} firstSeq
   */
  cut(firstSeq) {
    if (firstSeq <= this.firstSeq) return;
    this.firstSeq = firstSeq;
    this.atStart ||= firstSeq >= this.start;
    this.messages = this.messages.filter(({ seq }) => seq >= firstSeq);
    if (this.root && this.root.seq < firstSeq) this.root = null;
    this.#requote((quoted) => quoted < firstSeq, GONE);
  }

  /**
   * Keeps at most `count` messages: those around a seq, or the newest for null.
   * @param {number} count
   * @param {number | null} seq
   */
  narrow(count, seq) {
    const excess = this.messages.length - count;
    if (excess <= 0) return;
    const place = seq === null ? -1 : this.messages.findIndex((message) => message.seq >= seq);
    const from = place < 0 ? excess : Math.max(0, Math.min(excess, place - count / 2));
    this.messages = this.messages.slice(from, from + count);
    this.atStart &&= from === 0;
    this.atEnd &&= from === excess;
  }

  /** @param {(seq: number) => boolean} isAffected @param {Partial<Schemas["Quote"]>} changes */
  #requote(isAffected, changes) {
    this.#map((message) => {
      const quote = message.reply_to;
      return quote && isAffected(quote.seq)
        ? { ...message, reply_to: { ...quote, ...changes } }
        : message;
    });
  }

  /** @param {(message: Message) => Message} change */
  #map(change) {
    this.messages = this.messages.map(change);
    this.root &&= change(this.root);
  }
}
