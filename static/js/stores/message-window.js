import { Emitter } from "../emitter.js";
import { excerpt } from "../messages/excerpt.js";
import { expiryOf, isPruned } from "./lifetime.js";

const GONE = { gone: true, author_name: "", text: "", kept: false };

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
  /** These are the whole chat's. Before `firstSeq` there are only kept messages. */
  firstSeq = 0;
  firstKeptSeq = 0;
  lastSeq = 0;
  /** @type {number | null} */
  maxAge = null;
  /** @type {number | null} */
  keptMaxAge = null;

  get start() {
    return this.messages[0]?.seq ?? this.lastSeq + 1;
  }
  get end() {
    return this.messages.at(-1)?.seq ?? 0;
  }

  /** When the first of them passes its maximum age, by the server's clock. */
  get expiresAt() {
    return Math.min(...this.#oldest.map((one) => this.#expiryOf(one)));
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
    this.firstKeptSeq = page.first_kept_seq;
    this.maxAge = page.max_age;
    this.keptMaxAge = page.kept_max_age;
  }

  /** @param {Page} page The one before `start`. */
  prepend(page) {
    this.messages = [...page.messages.filter(({ seq }) => seq < this.start), ...this.messages];
    this.atStart = !page.has_older;
    this.cut(page.first_seq, page.first_kept_seq);
  }

  /** @param {Page} page The one after `end`. */
  append(page) {
    this.messages = [...this.messages, ...page.messages.filter(({ seq }) => seq > this.end)];
    this.atEnd = !page.has_newer;
    this.lastSeq = Math.max(this.lastSeq, page.last_seq);
    this.cut(page.first_seq, page.first_kept_seq);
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
    const { seq, kind, author_name, kept } = message;
    this.amend(seq, message);
    const quote = kind === "deleted" ? GONE : { author_name, text: excerpt(message), kept };
    this.#requote((quoted) => quoted.seq === seq, quote);
    if (this.#isGone(message)) this.#dropGone();
  }

  /**
   * Drops what has been pruned.
   * @param {number} firstSeq
   * @param {number} [firstKeptSeq]
   */
  cut(firstSeq, firstKeptSeq = 0) {
    if (firstSeq <= this.firstSeq && firstKeptSeq <= this.firstKeptSeq) return;
    this.firstSeq = Math.max(this.firstSeq, firstSeq);
    this.firstKeptSeq = Math.max(this.firstKeptSeq, firstKeptSeq);
    this.#dropGone();
  }

  /** By the browser's clock, for when the server cannot be asked. */
  cutExpired() {
    for (const message of [this.root ?? [], this.messages].flat())
      if (this.#expiryOf(message) <= Date.now())
        this.cut(message.seq + 1, message.kept ? message.seq + 1 : 0);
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

  /** The oldest message that is kept, and the oldest that is not. */
  get #oldest() {
    if (!this.maxAge && !this.keptMaxAge) return [];
    const all = [this.root ?? [], this.messages].flat();
    return [all.find(({ kept }) => kept) ?? [], all.find(({ kept }) => !kept) ?? []].flat();
  }

  /** @param {Message} message */
  #expiryOf(message) {
    return expiryOf(message, { max_age: this.maxAge, kept_max_age: this.keptMaxAge });
  }

  /** @param {{seq: number, kept?: boolean}} message */
  #isGone(message) {
    return isPruned(message, { first_seq: this.firstSeq, first_kept_seq: this.firstKeptSeq });
  }

  #dropGone() {
    this.messages = this.messages.filter((message) => !this.#isGone(message));
    // With no place left to go on from, reading begins again at the chat's start.
    this.atStart ||= !this.messages.length && !this.atEnd;
    if (this.root && this.#isGone(this.root)) this.root = null;
    this.#requote((quoted) => this.#isGone(quoted), GONE);
  }

  /** @param {(quote: Schemas["Quote"]) => boolean} isAffected @param {Partial<Schemas["Quote"]>} changes */
  #requote(isAffected, changes) {
    this.#map((message) => {
      const quote = message.reply_to;
      return quote && isAffected(quote)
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
