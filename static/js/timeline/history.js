import { api, ignoreApiError } from "../api.js";
import { chatPath } from "../chat/current.js";
import { Emitter } from "../emitter.js";
import { excerpt } from "../messages/body.js";

const PAGE = 100;
const MOST_KEPT = 300;
const RETRY_MS = 2000;

const readPage = (params) => api.get(chatPath("/messages"), { limit: PAGE, ...params });

/**
 * A bounded run of consecutive messages of the open chat, kept true by its events. Emits `change`.
 * Reads run one at a time, and events wait for the running one, so a late reply never undoes a
 * newer event.
 */
export class History extends Emitter {
  messages = [];
  /** The seq being read, which must stay loaded; null while the reader follows the newest. */
  focus = null;
  #revision;
  #reads = Promise.resolve();
  #heldEvents = null;
  #rereadQueued = false;
  #retry = null;

  constructor(page) {
    super();
    this.#replace(page);
  }

  get start() {
    return this.messages[0]?.seq ?? this.firstSeq;
  }
  get end() {
    return this.messages.at(-1)?.seq ?? this.firstSeq - 1;
  }
  get atStart() {
    return this.start <= this.firstSeq;
  }
  get atEnd() {
    return this.end >= this.lastSeq;
  }

  get(seq) {
    return this.messages[seq - this.start];
  }

  loadOlder() {
    return this.#read(async () => this.#extend(await readPage({ before: this.start })));
  }

  loadNewer() {
    return this.#read(async () => this.#extend(await readPage({ after: this.end })));
  }

  /** Loads the messages around a seq, or the newest for null. */
  moveTo(seq) {
    return this.#read(async () => {
      this.#replace(await this.#pageAround(seq));
      this.focus = seq;
    });
  }

  reread() {
    if (this.#rereadQueued) return;
    this.#rereadQueued = true;
    clearTimeout(this.#retry);
    this.#read(async () => {
      this.#rereadQueued = false;
      const { focus } = this;
      this.#replace(await this.#pageAround(focus));
      // The reader scrolled on meanwhile, out of what was fetched.
      if (this.focus !== focus && this.focus !== null && !this.get(this.focus))
        this.#replace(await this.#pageAround(this.focus));
    }).catch((error) => {
      if (error.temporary) this.#retry = setTimeout(() => this.reread(), RETRY_MS);
      ignoreApiError(error);
    });
  }

  /**
   * The cheap way to be sure: rereads only if the server has seen changes that this tab has not.
   */
  async verify() {
    const page = await readPage({ limit: 1 });
    if (page.revision > this.#revision) return this.reread();
    this.maxAge = page.max_age;
    this.trim(page.first_seq);
  }

  apply(event) {
    if (this.#heldEvents) return void this.#heldEvents.push(event);
    if (event.revision <= this.#revision) return;
    if (event.revision > this.#revision + 1) return this.reread();
    this.#revision = event.revision;
    if (event.type === "trimmed") this.trim(event.first_seq);
    else if (event.type === "message") this.#add(event.message);
    else this.update(event.message);
  }

  /**
   * Takes a message from the reply to its sending, which may come before its event and those of
   * earlier messages.
   */
  addSent(message) {
    if (message.seq <= this.lastSeq + 1) this.#add(message);
    else this.reread();
  }

  #add(message) {
    if (message.seq === this.end + 1) this.messages.push(message);
    this.lastSeq = Math.max(this.lastSeq, message.seq);
    this.#changed();
  }

  update(message) {
    const { seq, kind, author_name } = message;
    if (this.get(seq)) this.messages[seq - this.start] = message;
    this.#requote(
      (quoted) => quoted === seq,
      kind === "deleted" ? { gone: true } : { author_name, text: excerpt(message) },
    );
    this.#changed();
  }

  trim(firstSeq) {
    if (firstSeq <= this.firstSeq) return;
    this.firstSeq = firstSeq;
    this.messages = this.messages.filter(({ seq }) => seq >= firstSeq);
    this.#requote((quoted) => quoted < firstSeq, { gone: true });
    this.#changed();
  }

  #requote(isAffected, quote) {
    this.messages = this.messages.map((message) => {
      const seq = message.reply_to?.seq;
      return seq && isAffected(seq) ? { ...message, reply_to: { seq, ...quote } } : message;
    });
  }

  async #pageAround(seq) {
    if (seq === null) return readPage();
    const page = await readPage({ after: Math.max(0, seq - PAGE), limit: 2 * PAGE });
    return page.messages.length ? page : readPage();
  }

  #replace(page) {
    this.messages = page.messages;
    this.firstSeq = page.first_seq;
    this.lastSeq = page.last_seq;
    this.maxAge = page.max_age;
    this.#revision = page.revision;
  }

  #extend(page) {
    this.trim(page.first_seq);
    const older = page.messages.filter(({ seq }) => seq < this.start);
    const newer = page.messages.filter(({ seq }) => seq > this.end);
    if (older.at(-1)?.seq === this.start - 1) this.messages.unshift(...older);
    if (newer[0]?.seq === this.end + 1) this.messages.push(...newer);
    this.lastSeq = Math.max(this.lastSeq, this.end);
    // Nothing was there although something should be: the history itself was replaced.
    if (!page.messages.length && page.last_seq < this.lastSeq) this.reread();
  }

  #read(task) {
    const read = this.#reads.then(async () => {
      const held = (this.#heldEvents = []);
      try {
        await task();
        this.#changed();
      } finally {
        this.#heldEvents = null;
        held.forEach((event) => this.apply(event));
      }
    });
    // The caller gets the error; the next read starts regardless.
    this.#reads = read.catch(() => {});
    return read;
  }

  #changed() {
    const excess = this.messages.length - MOST_KEPT;
    if (excess > 0) {
      const centred = this.focus === null ? excess : this.focus - this.start - MOST_KEPT / 2;
      const from = Math.max(0, Math.min(excess, centred));
      this.messages = this.messages.slice(from, from + MOST_KEPT);
    }
    this.emit("change");
  }
}
