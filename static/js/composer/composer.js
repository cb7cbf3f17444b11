import { chatEvents, currentChat } from "../chat/current.js";
import { Emitter } from "../emitter.js";
import { gettext, interpolate } from "../i18n.js";
import { draft } from "./draft.js";
import { outbox } from "./outbox.js";
import {
  fitToText,
  hasTouchKeyboard,
  isComposing,
  isSubmitKey,
  lengthProblem,
} from "./text-field.js";

function whyReadOnly({ archived, peer }) {
  if (archived)
    return gettext("This chat is archived. You can read and search it, but not write in it.");
  if (peer?.blocked)
    return interpolate(
      gettext("You have blocked %(name)s. Unblock them in the chat's details to write again."),
      peer,
    );
  return gettext("You cannot write in this chat.");
}

/** The text field and the Send button, as a view of the draft. Emits `send` and `edit-newest`. */
export class Composer extends Emitter {
  #form;
  #field;
  #problem = document.getElementById("composer-problem");
  #readOnly = document.getElementById("read-only");

  constructor(form) {
    super();
    this.#form = form;
    this.#field = form.elements.text;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    this.#field.addEventListener("input", () => draft.update({ text: this.#field.value }));
    this.#field.addEventListener("keydown", (event) => this.#pressed(event));
    form
      .querySelector("[data-action=emoji]")
      .addEventListener("click", (event) => this.#pickEmoji(event.currentTarget));
    draft.on("change", () => this.#showDraft());
    draft.on("error", (text) => this.#showProblem(text));
    chatEvents.on("change", () => this.#showChat());

    // Typed before this script had loaded.
    if (this.#field.value) draft.restore({ text: this.#field.value });
    this.#showChat();
    this.#showDraft();
    if (!hasTouchKeyboard()) this.#field.focus();
  }

  #pressed(event) {
    if (event.defaultPrevented || isComposing(event)) return;
    if (isSubmitKey(event)) this.#send();
    else if (event.key === "ArrowUp" && !event.altKey && !this.#field.value)
      this.emit("edit-newest");
    else if (event.key === "Escape" && draft.read().reply_to) draft.update({ reply_to: null });
    else return;
    event.preventDefault();
  }

  #send() {
    if (draft.uploading)
      return this.#showProblem(gettext("Wait until the files have been uploaded."));
    if (draft.empty) return this.#showProblem(gettext("Write a message or attach a file first."));
    if (lengthProblem(draft.read().text)) return;
    outbox.add(currentChat.id, draft.read());
    draft.clear();
    this.#field.focus();
    this.emit("send");
  }

  async #pickEmoji(anchor) {
    const { EmojiPicker } = await import("../messages/emoji-picker.js");
    new EmojiPicker(anchor, (emoji) => {
      this.#field.setRangeText(emoji, this.#field.selectionStart, this.#field.selectionEnd, "end");
      this.#field.focus();
      draft.update({ text: this.#field.value });
    });
  }

  #showDraft() {
    const { text } = draft.read();
    if (this.#field.value !== text) this.#field.value = text;
    if (text) this.#form.hidden = false;
    fitToText(this.#field);
    this.#showProblem(lengthProblem(text));
  }

  #showProblem(text) {
    this.#problem.lastElementChild.textContent = text;
    this.#problem.hidden = !text;
  }

  #showChat() {
    const { can_write, kind, title } = currentChat;
    const name = kind === "channel" ? `#${title}` : title;
    this.#field.placeholder =
      kind === "saved"
        ? gettext("Write a note to yourself")
        : interpolate(gettext("Message %(name)s"), { name });
    // A draft stays in sight when the chat closes, so that it can still be copied.
    this.#form.hidden = !can_write && draft.empty;
    this.#readOnly.hidden = can_write;
    this.#readOnly.lastElementChild.textContent = whyReadOnly(currentChat);
  }
}
