import { Composer } from "../composer/composer.js";
import { fitToText } from "../composer/text-field.js";
import { delegate, el, fill } from "../dom.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { MessageRow } from "../messages/row.js";
import { page } from "../page.js";
import { openConversation } from "../stores/conversations.js";
import { outbox } from "../stores/outbox.js";
import { waitingMessages } from "../timeline/waiting.js";

let composers = 0;

/**
 * The answer to an entry of the inbox: its composer, and what of it waits in the outbox.
 * Emits `send` when it is handed to the outbox, `sent` when it has arrived, even after the composer
 * was closed, and `escape` for that key.
 * @extends {Emitter<{send: void, sent: void, escape: void}>}
 */
export class Answer extends Emitter {
  waiting = el("div", { class: "inbox-waiting", role: "status" });
  /** @type {Composer | null} */
  composer = null;
  #writing = new AbortController();
  #sending = new AbortController();
  #drawn = "";

  /** @param {Chat} chat @param {number | null} thread */
  constructor(chat, thread) {
    super();
    this.chat = chat;
    this.thread = thread;
    /** @param {HTMLElement} button */
    const takeBack = (button) => {
      this.#sending.abort();
      outbox.takeBack(button.dataset.clientId ?? "");
      this.open().field.focus();
    };
    delegate("click", "[data-action=take-back]", takeBack, this.waiting);
  }

  open() {
    if (this.composer) return this.composer;
    const { signal } = (this.#writing = new AbortController());
    const conversation = openConversation(this.chat, this.thread, signal);
    const composer = new Composer(conversation, `inbox-${++composers}-`, signal);
    composer.on("send", () => this.#awaitArrival());
    composer.field.addEventListener("keydown", ({ key, defaultPrevented }) => {
      if (key === "Escape" && !defaultPrevented) this.emit("escape");
    });
    this.waiting.after(composer.element);
    if (composer.field.value) fitToText(composer.field);
    return (this.composer = composer);
  }

  /** The draft stays, here and in the chat. */
  close() {
    this.#writing.abort();
    this.composer?.element.remove();
    this.composer = null;
  }

  showWaiting() {
    const messages = waitingMessages(this);
    const drawn = JSON.stringify(messages);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const rows = messages.map((message, place) => {
      const row = new MessageRow(this.thread);
      row.show(message, place > 0);
      return row.element;
    });
    fill(this.waiting, rows).hidden = !rows.length;
  }

  #awaitArrival() {
    this.#sending.abort();
    const sending = (this.#sending = new AbortController());
    /** @param {{chat_id: number, thread: number | null}} one */
    const isHere = ({ chat_id, thread }) => chat_id === this.chat.id && thread === this.thread;
    /** @param {Message} message */
    const check = (message) => {
      if (message.author_id !== page.me.id || !isHere(message)) return;
      sending.abort();
      this.emit("sent");
    };
    outbox.on("sent", check, sending.signal);
    // Another tab may be the one that empties the outbox.
    live.on("message", ({ message }) => check(message), sending.signal);
    outbox.on("refused", ({ entry }) => isHere(entry) && sending.abort(), sending.signal);
    this.emit("send");
  }
}
