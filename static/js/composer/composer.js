import { composerFeatures, sendGuards } from "../chat/features.js";
import { find, fromTemplate } from "../dom.js";
import { Emitter } from "../emitter.js";
import { gettext, interpolate } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { outbox } from "../stores/outbox.js";
import { showAttachments } from "./attachments.js";
import { Completion } from "./completion.js";
import { offerAfterPaste } from "./paste-offer.js";
import { ReplyBar } from "./reply-bar.js";
import {
  fitToText,
  hasTouchKeyboard,
  isComposing,
  isSubmitKey,
  lengthProblem,
} from "./text-field.js";
import { Typing } from "./typing.js";
/** @import { Conversation } from "../stores/conversations.js" */

/** @param {Chat} chat */
function whyReadOnly({ id, archived, peer }) {
  if (!chats.get(id))
    return gettext("You are no longer in this chat. What you were writing is still here to copy.");
  if (archived)
    return gettext("This chat is archived. You can read and search it, but not write in it.");
  if (peer?.is_deleted) return gettext("The other person's account is deleted.");
  if (peer?.blocked)
    return interpolate(
      gettext("You have blocked %(name)s. Unblock them in the chat's details to write again."),
      peer,
    );
  return gettext("You cannot write in this chat.");
}

/** @param {Conversation} conversation */
function placeholder({ chat: { kind, title }, thread }) {
  if (thread) return gettext("Reply in this thread");
  if (kind === "saved") return gettext("Write a note to yourself");
  return interpolate(gettext("Message %(name)s"), {
    name: kind === "channel" ? `#${title}` : title,
  });
}

/**
 * The text field and the Send button, as a view of a conversation's draft.
 * @extends {Emitter<{send: void, "edit-newest": void, "show-newest": void}>}
 */
export class Composer extends Emitter {
  #conversation;
  #draft;
  #form;
  #alsoToChat;

  /** @param {Conversation} conversation @param {string} idPrefix @param {AbortSignal} signal */
  constructor(conversation, idPrefix, signal) {
    super();
    const { chat, draft, thread } = conversation;
    const root = fromTemplate("composer-template", idPrefix);
    const field = find(root, "textarea", "textarea");
    this.element = root;
    this.field = field;
    this.#conversation = conversation;
    this.#draft = draft;
    this.#form = find(root, "form");
    this.#alsoToChat = find(root, "[name=also_to_chat]", "input");

    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    field.addEventListener("input", () => draft.update({ text: field.value }));
    field.addEventListener("keydown", (event) => this.#pressed(event));
    field.setAttribute("aria-controls", `${idPrefix}completions`);
    this.#alsoToChat.addEventListener("change", () =>
      draft.update({ also_to_chat: this.#alsoToChat.checked }),
    );
    const emojiButton = find(root, "[data-action=emoji]");
    emojiButton.addEventListener("click", () => this.#pickEmoji(emojiButton));
    if (thread) field.ariaLabel = placeholder(conversation);
    else new Typing(find(root, ".typing"), field, chat, signal);
    find(root, ".also-to-chat").hidden = !thread;
    if (chat.kind === "channel")
      find(root, ".also-to-chat span").textContent = gettext("Also send to the channel");

    draft.views += 1;
    signal.addEventListener("abort", () => (draft.views -= 1));
    draft.on("change", () => this.#show(), signal);
    chats.watch(chat, () => this.#show(), signal);
    chats.on("gone", () => this.#show(), signal);

    new ReplyBar(find(root, ".reply-bar"), conversation, signal);
    new Completion(field, find(root, ".completions"), chat.id);
    showAttachments(root, draft, signal);
    draft.on("change", offerAfterPaste(field, find(root, ".paste-offer")), signal);
    const send = this.#send.bind(this);
    for (const feature of composerFeatures) feature({ chat, draft, root, field, send, signal });
    this.#show();
  }

  /** Call once it is in the page. On a phone the keyboard would cover what there is to read. */
  enter() {
    if (this.field.value) fitToText(this.field);
    if (!hasTouchKeyboard()) this.field.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.defaultPrevented || isComposing(event)) return;
    if (isSubmitKey(event)) this.#send();
    else if (event.key === "ArrowUp" && !event.altKey && !this.field.value)
      this.emit("edit-newest");
    else if (event.key === "Escape" && this.#draft.read().reply_to)
      this.#draft.update({ reply_to: null });
    else return;
    event.preventDefault();
  }

  #send({ urgent = false } = {}) {
    const draft = this.#draft;
    if (draft.empty) return draft.showError(gettext("Write a message or attach a file first."));
    if (lengthProblem(draft.read().text)) return;
    const send = () => {
      outbox.send(draft, urgent);
      this.emit("send");
    };
    this.field.focus();
    const showNewest = () => this.emit("show-newest");
    if (!sendGuards.some((guard) => guard(draft, send, showNewest))) send();
  }

  /** @param {HTMLElement} anchor */
  async #pickEmoji(anchor) {
    const { EmojiPicker } = await import("../messages/emoji-picker.js");
    const { field } = this;
    new EmojiPicker(anchor, (emoji) => {
      field.setRangeText(emoji, field.selectionStart, field.selectionEnd, "end");
      field.focus();
      this.#draft.update({ text: field.value });
    });
  }

  #show() {
    const { chat } = this.#conversation;
    const { text, also_to_chat } = this.#draft.read();
    if (this.field.value !== text) this.field.value = text;
    this.field.placeholder = this.field.dataset.placeholder ?? placeholder(this.#conversation);
    this.#alsoToChat.checked = also_to_chat;
    // A draft stays in sight when the chat closes, so that it can still be copied.
    this.#form.hidden = !chat.can_write && this.#draft.empty;
    this.#say(".composer-problem", lengthProblem(text) || this.#draft.problem);
    this.#say(".read-only", chat.can_write ? "" : whyReadOnly(chat));
    if (this.field.isConnected) fitToText(this.field);
  }

  /** @param {string} selector @param {string} text */
  #say(selector, text) {
    const note = find(this.element, selector);
    const words = find(note, "span");
    if (words.textContent !== text) words.textContent = text;
    note.hidden = !text;
  }
}
