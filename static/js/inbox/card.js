import { api } from "../api.js";
import { Composer } from "../composer/composer.js";
import { el, fill, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { messageCard } from "../messages/body.js";
import { permalink } from "../messages/links.js";
import { quoteLine } from "../messages/row.js";
import { chats } from "../stores/chats.js";
import { openConversation } from "../stores/conversations.js";
import { outbox } from "../stores/outbox.js";
import { toast, toastError } from "../toast.js";
import { placeLink } from "./parts.js";

/** @typedef {Schemas["InboxItem"]} Item */

let composers = 0;

/** @param {Item[]} items */
function reason(items) {
  const kinds = items.map(({ kind }) => kind);
  if (kinds.includes("reminder")) return [icon("clock"), gettext("Reminder")];
  if (kinds.includes("mention")) return [icon("at"), gettext("Mention")];
  if (items[0].thread) return [icon("thread"), gettext("Thread")];
  return [icon("chat"), gettext("Direct message")];
}

/** What is waiting in one conversation, with a composer to answer it there. */
export class Card {
  #heading = el("h2", { class: "inbox-heading" });
  #messages = el("div", { class: "stack" });
  #reply = this.#button("reply", gettext("Reply"), () => this.answer());
  #note = el("span", { class: "hint", role: "status" });
  element = el(
    "li",
    { class: "card inbox-card", tabindex: -1 },
    this.#heading,
    this.#messages,
    el(
      "div",
      { class: "row inbox-actions" },
      this.#reply,
      this.#button("check", gettext("Done"), () => this.finish()),
      this.#note,
    ),
  );
  /** @type {Item[]} Oldest first. */
  #items = [];
  /** @type {Item | null} It outlasts the items, for a reply that is being written. */
  #first = null;
  #drawn = "";
  /** @type {{composer: Composer, end: AbortController} | null} */
  #answering = null;

  get isBeingAnswered() {
    return Boolean(this.#answering?.composer.field.value);
  }

  /** @param {Item[]} items */
  show(items) {
    this.#items = items;
    this.#first = items[0] ?? this.#first;
    this.#reply.hidden = Boolean(this.#answering) || !this.#chat?.can_write;
    const drawn = JSON.stringify([items, this.#chat?.title]);
    if (drawn !== this.#drawn) this.#draw();
    this.#drawn = drawn;
  }

  answer() {
    const [chat, first] = [this.#chat, this.#first];
    if (!chat?.can_write || !first) return;
    if (!this.#answering) {
      // In a channel the answer goes to the message's thread, where it interrupts nobody.
      const thread = first.thread ?? (chat.kind === "channel" ? first.seq : null);
      const end = new AbortController();
      const conversation = openConversation(chat, thread, end.signal);
      const composer = new Composer(conversation, `inbox-${++composers}-`, end.signal);
      composer.on("send", () => this.#finishOnceSent(chat.id, thread, end.signal));
      composer.field.addEventListener("keydown", ({ key, defaultPrevented }) => {
        if (key === "Escape" && !defaultPrevented) this.element.focus();
      });
      this.#answering = { composer, end };
      this.#messages.after(composer.element);
      this.#reply.hidden = true;
      composer.enter();
    }
    this.#answering.composer.field.focus();
  }

  /** The draft stays, here and in the chat. */
  closeComposer() {
    this.#answering?.end.abort();
    this.#answering?.composer.element.remove();
    this.#answering = null;
    this.#note.textContent = "";
    this.show(this.#items);
  }

  finish() {
    this.closeComposer();
    this.#markSeen(this.#items);
  }

  get #chat() {
    return chats.get(this.#first?.chat_id ?? 0);
  }

  /** @param {Item[]} items */
  #markSeen(items) {
    api.post("/inbox/done", { sources: items.map(({ source }) => source) }).catch(toastError);
  }

  /** @param {number} chatId @param {number | null} thread @param {AbortSignal} signal */
  #finishOnceSent(chatId, thread, signal) {
    const seen = this.#items;
    this.#note.textContent = gettext("Sending…");
    outbox.on("refused", () => (this.#note.textContent = ""), signal);
    /** @param {Message} sent */
    const finish = (sent) => {
      if (sent.chat_id !== chatId || sent.thread !== thread) return;
      toast(gettext("Your reply was sent."));
      this.#note.textContent = "";
      this.#markSeen(seen);
    };
    outbox.on("sent", finish, signal);
  }

  #draw() {
    const [first] = this.#items;
    if (!first) return void fill(this.#messages);
    const hadFocus = [this.#heading, this.#messages].some((part) =>
      part.contains(document.activeElement),
    );
    fill(
      this.#heading,
      placeLink(first.chat_id, permalink(first)),
      el("span", { class: "badge" }, reason(this.#items)),
    );
    fill(
      this.#messages,
      first.root?.kind === "text" && el("div", { class: "quote" }, quoteLine(first.root)),
      this.#items.map(({ message }) => messageCard(message)),
    );
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  /** @param {string} iconName @param {string} label @param {() => unknown} onclick */
  #button(iconName, label, onclick) {
    return el("button", { type: "button", class: "button small", onclick }, icon(iconName), label);
  }
}
