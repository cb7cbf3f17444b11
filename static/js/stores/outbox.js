import { api, ApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { stored } from "../stored.js";
import { draftOf } from "./drafts.js";
/** @import { Draft, Written } from "./drafts.js" */
/** @import { Upload } from "./upload.js" */

const RETRY_MS = 3000;
const [WAITING, TAKEN_BACK] = ["outbox:", "taken-back:"];

/**
 * @typedef {Written & {
 *   chat_id: number, thread: number | null, client_id: string, queued_at: number,
 *   urgent?: boolean, problem?: string, uploads?: Upload[],
 * }} Entry
 */

// randomUUID needs HTTPS.
export const newClientId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/** @param {string} start @returns {Entry[]} */
const storedUnder = (start) =>
  stored.under(start).map((entry) => ({ thread: null, also_to_chat: false, ...entry }));

/**
 * Messages on their way, kept across reloads and sent in order from whichever page is open.
 * Sending again is always safe: the server drops a repeated `client_id`.
 * Emits `refused` for one that is a draft again, and `went-out` for one that was taken back too late.
 * @extends {Emitter<{
 *   change: void, sent: Message, refused: {entry: Entry, reason: string}, "went-out": {chat_id: number, seq: number},
 * }>}
 */
class Outbox extends Emitter {
  /** @type {Map<string, Entry>} Those whose files are still uploading, which only this tab knows. */
  #uploading = new Map();
  #flush = coalesce(() => this.#sendAll());
  #retry = 0;

  start() {
    live.on("stale", this.#flush);
    live.on("message", ({ client_id, message }) => {
      if (client_id && message.author_id === page.me.id && stored.get(WAITING + client_id))
        this.#remove(client_id);
    });
    stored.watch(WAITING, () => this.emit("change"));
    // The uploads end with the page; the text need not.
    addEventListener("pagehide", () => this.#uploading.forEach((entry) => this.#return(entry)));
    this.#flush();
  }

  get empty() {
    return !this.#entries().length;
  }

  /** @param {number} chatId */
  waitingIn(chatId) {
    return this.#entries().filter((entry) => entry.chat_id === chatId);
  }

  /**
   * Empties the draft into the outbox.
   * @param {Draft} draft
   */
  async send(draft, urgent = false) {
    const { chatId, thread, uploads } = draft;
    const queued_at = this.#now();
    const entry = {
      ...draft.read(),
      chat_id: chatId,
      thread,
      client_id: newClientId(),
      queued_at,
      urgent,
    };
    if (uploads.length) this.#uploading.set(entry.client_id, { ...entry, uploads });
    else this.#store(entry);
    draft.clear();
    if (uploads.length) await this.#awaitUploads(entry, uploads);
    await this.#flush();
  }

  /**
   * Returns an entry to its composer. A try whose reply was lost may have been stored, which is
   * looked up before anything more is sent to that chat.
   * @param {string} clientId
   */
  takeBack(clientId) {
    const entry = this.#entries().find((one) => one.client_id === clientId);
    if (!entry) return;
    if (!entry.uploads) stored.set(TAKEN_BACK + clientId, { ...entry, queued_at: this.#now() });
    this.#return(entry);
    return this.#flush();
  }

  /** Later than every entry, whatever the clock does. */
  #now() {
    const entries = [...storedUnder(TAKEN_BACK), ...this.#entries()];
    return Math.max(Date.now(), ...entries.map((entry) => entry.queued_at + 1));
  }

  #entries() {
    return [...storedUnder(WAITING), ...this.#uploading.values()].sort(
      (a, b) => a.queued_at - b.queued_at,
    );
  }

  /** @param {Entry} entry @param {Upload[]} uploads */
  async #awaitUploads(entry, uploads) {
    this.emit("change");
    await Promise.all(uploads.map((upload) => upload.ended));
    if (!this.#uploading.delete(entry.client_id)) return;
    const complete = {
      ...entry,
      files: [...entry.files, ...uploads.flatMap(({ file }) => file ?? [])],
    };
    const reason = uploads
      .map(({ problem }) => problem)
      .filter(Boolean)
      .join(" ");
    if (reason) this.#refuse(complete, reason);
    else this.#store(complete);
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    /** @type {Map<number, string>} Why each chat's messages have to wait. */
    const stuck = new Map();
    for (const entry of [...storedUnder(TAKEN_BACK), ...this.#entries()]) {
      if (entry.uploads) stuck.set(entry.chat_id, "");
      if (stuck.has(entry.chat_id)) continue;
      try {
        if (stored.get(TAKEN_BACK + entry.client_id)) await this.#lookUp(entry);
        else if (stored.get(WAITING + entry.client_id)) await this.#post(entry);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.temporary || error.status === 401) stuck.set(entry.chat_id, error.message);
        else if (stored.get(WAITING + entry.client_id)) this.#refuse(entry, error.message);
        else stored.remove(TAKEN_BACK + entry.client_id);
      }
    }
    for (const entry of storedUnder(WAITING)) {
      const problem = stuck.get(entry.chat_id);
      if (problem && problem !== entry.problem) this.#store({ ...entry, problem });
    }
    if (stuck.size) this.#retry = setTimeout(this.#flush, RETRY_MS);
  }

  /** @param {Entry} entry */
  async #post({ chat_id, client_id, text, reply_to, thread, also_to_chat, urgent, files }) {
    const message = {
      client_id,
      text,
      reply_to,
      thread,
      also_to_chat,
      urgent: urgent ?? false,
      files: files.map(({ id }) => id),
    };
    this.emit("sent", await api.post(`/chats/${chat_id}/messages`, message));
    this.#remove(client_id);
  }

  /** @param {Entry} taken */
  async #lookUp(taken) {
    const { chat_id, client_id, thread } = taken;
    const { seq } = await api.get(`/chats/${chat_id}/sent`, { client_id });
    stored.remove(TAKEN_BACK + client_id);
    if (!seq) return;
    const draft = draftOf(chat_id, thread);
    if (draft.read().text === taken.text && !draft.uploading) draft.clear();
    // What was written since is probably its correction, and would now be a second message.
    for (const later of this.waitingIn(chat_id))
      if (later.thread === thread && later.queued_at > taken.queued_at) this.#return(later);
    this.emit("went-out", { chat_id, seq });
  }

  /** @param {Entry} entry @param {string} reason */
  #refuse(entry, reason) {
    this.#return(entry);
    this.emit("refused", { entry, reason });
  }

  /** @param {Entry} entry */
  #return(entry) {
    draftOf(entry.chat_id, entry.thread).restore(entry, entry.uploads);
    this.#remove(entry.client_id);
  }

  /** @param {Entry} entry */
  #store(entry) {
    stored.set(WAITING + entry.client_id, entry);
    this.emit("change");
  }

  /** @param {string} clientId */
  #remove(clientId) {
    this.#uploading.delete(clientId);
    stored.remove(WAITING + clientId);
    this.emit("change");
  }
}

export const outbox = new Outbox();
