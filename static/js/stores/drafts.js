import { Emitter } from "../emitter.js";
import { formatBytes, gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { stored } from "../stored.js";
import { Upload } from "./upload.js";

/**
 * @typedef {object} Written
 * @property {string} text
 * @property {number | null} reply_to The seq of a quoted message.
 * @property {StoredFile[]} files
 * @property {boolean} also_to_chat
 */

/** @type {Written} */
const EMPTY = { text: "", reply_to: null, files: [], also_to_chat: false };

/** @param {{text: string}[]} parts */
const joined = (parts) =>
  parts
    .map(({ text }) => text)
    .filter(Boolean)
    .join("\n");

/**
 * What is in a conversation's composer. It is kept across reloads and shared between tabs.
 * @extends {Emitter<{change: void}>}
 */
export class Draft extends Emitter {
  /** @type {Upload[]} Files that are not in `files` yet, in the order picked. */
  uploads = [];
  /** For the composer to show, until the next change by the user. */
  problem = "";
  /** How many composers show it now. */
  views = 0;
  #key;
  #state = EMPTY;
  /** @type {{text: string, queued_at: number}[]} What `restore` has put at the text's beginning. */
  #restored = [];
  /** Then `problem` outlasts typing and sending, or the text would go without its file unnoticed. */
  #lostFile = false;

  /** @param {number} chatId @param {number | null} thread @param {string} key */
  constructor(chatId, thread, key = keyOf(chatId, thread)) {
    super();
    this.chatId = chatId;
    this.thread = thread;
    this.#key = key;
    this.load();
  }

  /** Takes over what another tab has typed or sent, so that a sent draft is not offered again. */
  load() {
    this.#state = { ...EMPTY, ...stored.get(this.#key) };
    this.emit("change");
  }

  read() {
    return { ...this.#state };
  }

  /** The draft as the API takes it. */
  payload() {
    return { ...this.#state, thread: this.thread, files: this.#state.files.map((file) => file.id) };
  }

  get uploading() {
    return this.uploads.length > 0;
  }

  get empty() {
    return !this.#state.text.trim() && !this.#state.files.length && !this.uploading;
  }

  /** @param {Partial<Written>} changes */
  update(changes) {
    if (!this.#lostFile) this.problem = "";
    this.#save(changes);
  }

  clear() {
    this.uploads = [];
    this.#restored = [];
    this.update(EMPTY);
    this.#lostFile = false;
  }

  /**
   * Puts a message back: in front of what was typed since, and among others in the order written.
   * @param {Written & {queued_at: number}} message
   * @param {Upload[]} [uploads]
   */
  restore(message, uploads = []) {
    const now = this.#state;
    if (!now.text.startsWith(joined(this.#restored))) this.#restored = [];
    const before = joined(this.#restored);
    const typed = before ? now.text.slice(before.length).replace(/^\n/, "") : now.text;
    const isLatest =
      this.#restored.length > 0 && this.#restored.every((one) => one.queued_at < message.queued_at);
    this.#restored = [...this.#restored, message].sort((a, b) => a.queued_at - b.queued_at);
    this.update({
      text: joined([...this.#restored, { text: typed }]),
      reply_to: message.reply_to ?? now.reply_to,
      files: isLatest ? [...now.files, ...message.files] : [...message.files, ...now.files],
      also_to_chat: message.also_to_chat || now.also_to_chat,
    });
    this.#await(uploads);
  }

  /** @param {Iterable<File>} picked */
  attach(picked) {
    const { upload_bytes: largest, files: most } = page.limits;
    /** @type {Upload[]} */
    const uploads = [];
    const problems = [];
    for (const file of picked) {
      const values = { name: file.name, limit: formatBytes(largest), most };
      if (file.size > largest)
        problems.push(
          interpolate(gettext("%(name)s is larger than the limit of %(limit)s."), values),
        );
      else if (this.#state.files.length + this.uploads.length + uploads.length >= most)
        problems.push(
          interpolate(
            gettext("%(name)s was not attached: a message holds at most %(most)s files."),
            values,
          ),
        );
      else uploads.push(new Upload(this.chatId, file));
    }
    this.problem = problems.join(" ");
    this.#lostFile = false;
    this.#await(uploads);
  }

  /** @param {Upload} upload */
  cancel(upload) {
    upload.cancel();
    this.#collect();
  }

  /** @param {string} problem */
  showError(problem) {
    this.problem = problem;
    this.#lostFile = false;
    this.emit("change");
  }

  /** @param {Upload[]} uploads */
  #await(uploads) {
    this.uploads = [...this.uploads, ...uploads];
    for (const upload of uploads) upload.ended.then(() => this.#collect());
    this.emit("change");
  }

  /** A file joins the draft only after those picked before it, however much sooner it arrives. */
  #collect() {
    const problems = this.uploads.map((upload) => upload.problem);
    this.#lostFile ||= problems.some(Boolean);
    this.problem = [this.problem, ...problems].filter(Boolean).join(" ");
    const left = this.uploads.filter((upload) => upload.running || upload.file);
    const waiting = left.findIndex((upload) => upload.running);
    const arrived = left.splice(0, waiting < 0 ? left.length : waiting);
    this.uploads = left;
    this.#save({ files: [...this.#state.files, ...arrived.flatMap(({ file }) => file ?? [])] });
  }

  /** @param {Partial<Written>} changes */
  #save(changes) {
    this.#state = { ...this.#state, ...changes };
    if (this.empty && !this.#state.reply_to) stored.remove(this.#key);
    else stored.set(this.#key, this.#state);
    this.emit("change");
  }
}

/** @type {Map<string, Draft>} */
const drafts = new Map();

/** @param {number} chatId @param {number | null} thread */
const keyOf = (chatId, thread) => (thread ? `draft:${chatId}:${thread}` : `draft:${chatId}`);

/**
 * @param {number} chatId
 * @param {number | null} [thread]
 * @param {string} [purpose] For a second composer in the same conversation.
 */
export function draftOf(chatId, thread = null, purpose = "") {
  const key = keyOf(chatId, thread) + (purpose && `:${purpose}`);
  const draft = drafts.get(key) ?? new Draft(chatId, thread, key);
  drafts.set(key, draft);
  return draft;
}

/** @param {number} chatId @param {number | null} thread */
export const hasDraft = (chatId, thread) => Boolean(stored.get(keyOf(chatId, thread)));

stored.watch("draft:", (key) => drafts.get(key)?.load());
