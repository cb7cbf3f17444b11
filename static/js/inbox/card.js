import { api } from "../api.js";
import { el, fill, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { messageCard } from "../messages/body.js";
import { permalink } from "../messages/links.js";
import { quoteLine } from "../messages/row.js";
import { chats } from "../stores/chats.js";
import { hasDraft } from "../stores/drafts.js";
import { toast, toastError } from "../toast.js";
import { Answer } from "./answer.js";
import { placeLink } from "./parts.js";

/** @typedef {Schemas["InboxItem"]} Item */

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
    ),
  );
  /** @type {Item[]} Oldest first. */
  #items = [];
  /** @type {Item | null} It outlasts the items, for a reply that is being written. */
  #first = null;
  #drawn = "";
  /** @type {Answer | null} */
  #answer = null;
  #hasOfferedDraft = false;
  #redraw;

  /** @param {() => unknown} redraw Lets the inbox take away a card that has nothing left. */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  get isBeingAnswered() {
    return Boolean(this.#answer?.composer?.field.value);
  }

  /** @param {Item[]} items */
  show(items) {
    this.#items = items;
    this.#first = items[0] ?? this.#first;
    this.#answer ??= this.#prepareAnswer();
    this.#answer?.showWaiting();
    this.#reply.hidden = Boolean(this.#answer?.composer) || !this.#chat?.can_write;
    const drawn = JSON.stringify([items, this.#chat?.title]);
    if (drawn !== this.#drawn) this.#draw();
    this.#drawn = drawn;
  }

  answer() {
    this.#openComposer()?.field.focus();
  }

  /** Shows a reply that was begun earlier, once in each visit to the inbox. */
  offerDraft() {
    const answer = this.#answer;
    if (!answer || this.#hasOfferedDraft) return;
    this.#hasOfferedDraft = true;
    if (hasDraft(answer.chat.id, answer.thread)) this.#openComposer();
  }

  leave() {
    this.#hasOfferedDraft = false;
    this.#answer?.close();
  }

  finish() {
    this.#answer?.close();
    if (this.#items.length) this.#markSeen(this.#items);
    this.#redraw();
  }

  #openComposer() {
    if (!this.#chat?.can_write) return null;
    this.#reply.hidden = true;
    return this.#answer?.open();
  }

  #prepareAnswer() {
    const [chat, first] = [this.#chat, this.#first];
    if (!chat || !first) return null;
    // In a channel the answer goes to the message's thread, where it interrupts nobody.
    const answer = new Answer(chat, first.thread ?? (chat.kind === "channel" ? first.seq : null));
    let seen = this.#items;
    answer.on("escape", () => this.element.focus());
    answer.on("send", () => (seen = this.#items));
    answer.on("sent", () => {
      toast(gettext("Your reply was sent."));
      if (seen.length) this.#markSeen(seen);
      this.#redraw();
    });
    this.#messages.after(answer.waiting);
    return answer;
  }

  get #chat() {
    return chats.get(this.#first?.chat_id ?? 0);
  }

  /** @param {Item[]} items */
  #markSeen(items) {
    api.post("/inbox/done", { sources: items.map(({ source }) => source) }).catch(toastError);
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
