import { currentChat } from "../chat/current.js";
import { Emitter } from "../emitter.js";
import { stored } from "../stored.js";

const EMPTY = { text: "", reply_to: null, files: [] };

/**
 * What is in the composer: `text`, `reply_to` (a seq) and `files` (uploaded ones). It is kept per
 * chat across reloads.
 * Emits `change`, and `error` with a text for the composer to show.
 */
export class Draft extends Emitter {
  /** How many files are still on their way; the draft is incomplete until this is 0. */
  uploading = 0;
  #key;
  #state;

  constructor(chatId) {
    super();
    this.#key = `draft:${chatId}`;
    this.#state = stored.get(this.#key) ?? EMPTY;
  }

  /** Takes over what another tab has typed or sent, so that a sent draft is not offered again. */
  followOtherTabs() {
    stored.watch(this.#key, (state) => {
      this.#state = state ?? EMPTY;
      this.emit("change", this.read());
    });
  }

  read() {
    return { ...this.#state };
  }

  /** The draft as the API takes it. */
  payload() {
    const { text, reply_to, files } = this.#state;
    return { text, reply_to, files: files.map((file) => file.id) };
  }

  get empty() {
    return !this.#state.text.trim() && !this.#state.files.length;
  }

  update(changes) {
    this.#state = { ...this.#state, ...changes };
    if (this.empty && !this.#state.reply_to) stored.remove(this.#key);
    else stored.set(this.#key, this.#state);
    this.emit("change", this.read());
  }

  clear() {
    this.update(EMPTY);
  }

  /** Puts an earlier draft back, in front of anything typed since. */
  restore({ text, reply_to = null, files = [] }) {
    const now = this.#state;
    this.update({
      text: [text, now.text].filter(Boolean).join("\n"),
      reply_to: reply_to ?? now.reply_to,
      files: [...files, ...now.files],
    });
  }

  showError(text) {
    this.emit("error", text);
  }
}

export const draft = new Draft(currentChat?.id);
draft.followOtherTabs();
