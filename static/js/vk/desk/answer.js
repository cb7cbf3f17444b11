import { showAttachments } from "../../composer/attachments.js";
import { fitToText, isComposing } from "../../composer/text-field.js";
import { messageOf } from "../../api.js";
import { el, fill, icon, iconButton } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { draftOf } from "../../stores/drafts.js";
import { toastError } from "../../toast.js";
import { problemBox } from "./parts.js";
import { Sending } from "./sending.js";
import { showWriters } from "./writers.js";
/** @import { Customer } from "./parts.js" */

/** The composer whose text goes to the customer. Enter alone never sends it. */
export class AnswerComposer {
  field = el("textarea", { rows: 2, dir: "auto", "aria-label": gettext("Answer on VK") });
  #problem = problemBox();
  #submit = el("button", { class: "button primary small" }, icon("send"), gettext("Send to VK"));
  #draft;
  #sending;

  /** @param {Chat} chat @param {Customer} customer @param {AbortSignal} signal */
  constructor(chat, customer, signal) {
    const { field } = this;
    const draft = draftOf(chat.id, customer.thread, "vk");
    const writers = el("p", { class: "writers small", role: "status" });
    this.customer = customer;
    this.#draft = draft;
    this.#sending = new Sending(draft, () => this.customer, signal);
    const offerSaved = async () =>
      (await import("./saved.js"))
        .offerSavedAnswers(chat, (text) => this.#insert(text))
        .catch(toastError);
    const attach = iconButton("paperclip", gettext("Attach files"), () => {});
    attach.dataset.action = "attach";
    const form = el(
      "form",
      { class: "composer", autocomplete: "off" },
      el("ul", {
        class: "attachments plain-list",
        "aria-label": gettext("Attached files"),
        hidden: true,
      }),
      el("div", { class: "composer-line" }, field),
      el(
        "div",
        { class: "composer-line answer-tools" },
        attach,
        el("input", { type: "file", name: "picker", multiple: true, hidden: true }),
        el(
          "button",
          { type: "button", class: "button quiet small", onclick: offerSaved },
          gettext("Saved answers"),
        ),
        el("span", { class: "grow" }),
        iconButton("clock", gettext("Send later"), () => this.#run(() => this.#sending.later())),
        this.#submit,
      ),
    );
    const hint = gettext("The customer gets plain text. Ctrl+Enter sends it.");
    this.element = el(
      "div",
      { class: "composer-area answer-composer" },
      writers,
      this.#problem,
      form,
      el("div", { class: "composer-status" }, el("span", { class: "truncate wide-only" }, hint)),
    );

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#run(() => this.#sending.now());
    });
    field.addEventListener("input", () => draft.update({ text: field.value }));
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !isComposing(event))
        form.requestSubmit();
    });
    showAttachments(this.element, draft, signal);
    showWriters(writers, draft, customer.peer_id, signal);
    draft.on("change", () => this.draw(), signal);
  }

  draw() {
    const { field } = this;
    const { text } = this.#draft.read();
    const { problem } = this.#draft;
    if (field.value !== text) field.value = text;
    field.placeholder = interpolate(gettext("%(name)s will read this on VK"), this.customer);
    if (this.#problem.textContent !== problem) fill(this.#problem, icon("alert"), problem);
    this.#problem.hidden = !problem;
    if (field.checkVisibility()) fitToText(field);
  }

  /** While it shows, dropped files are the answer's and not the note's. @param {HTMLElement} zone */
  takeDropsIn(zone) {
    /** @param {DragEvent} event */
    const take = (event) => {
      if (this.element.hidden || !event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      zone.classList.remove("dropping");
      this.#draft.attach(event.dataTransfer.files);
    };
    zone.addEventListener("drop", take, { capture: true });
  }

  /** @param {string} saved */
  #insert(saved) {
    const { field } = this;
    const text = saved.replaceAll("{name}", () => this.customer.name.split(" ")[0]);
    field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
    field.focus();
    this.#draft.update({ text: field.value });
  }

  /** @param {() => Promise<unknown>} send */
  async #run(send) {
    const draft = this.#draft;
    if (this.#submit.disabled) return;
    if (draft.empty) return draft.showError(gettext("Write a message or attach a file first."));
    if (draft.uploading)
      return draft.showError(gettext("Wait until the files have been uploaded."));
    this.field.focus();
    this.#submit.disabled = this.field.readOnly = true;
    try {
      await send();
    } catch (error) {
      draft.showError(messageOf(error));
    } finally {
      this.#submit.disabled = this.field.readOnly = false;
    }
  }
}
