import { fitToText, isSubmitKey, lengthProblem } from "../composer/text-field.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";

// A row leaves the DOM when the reader scrolls far away; what was typed in it waits here.
const unsaved = new Map();

/** Edits a message in its place. */
export class Editor {
  #row;
  #message;
  #save;
  #opener = document.activeElement;
  #field = el("textarea", { rows: 1, dir: "auto", "aria-label": gettext("Edit the message") });
  #problem = el("span", { class: "field-error", role: "alert" });
  #form = el(
    "form",
    { class: "editor stack tight" },
    this.#field,
    el(
      "div",
      { class: "row wrap" },
      el("button", { class: "button primary small" }, gettext("Save")),
      el(
        "button",
        { type: "button", class: "button small", onclick: () => this.#close() },
        gettext("Cancel"),
      ),
      this.#problem,
    ),
  );

  static open(row, message, save) {
    if (!row.querySelector(".editor")) new Editor(row, message, save);
    row.querySelector(".editor textarea").focus();
    row.scrollIntoView({ block: "nearest" });
  }

  constructor(row, message, save) {
    this.#row = row;
    this.#message = message;
    this.#save = save;
    this.#field.value = unsaved.get(message.seq) ?? message.text;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#field.addEventListener("input", () => {
      unsaved.set(message.seq, this.#field.value);
      fitToText(this.#field);
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing) this.#close();
      if (!isSubmitKey(event)) return;
      event.preventDefault();
      this.#submit();
    });
    row.append(this.#form);
    fitToText(this.#field);
  }

  async #submit() {
    const text = this.#field.value;
    this.#problem.textContent = lengthProblem(text);
    if (this.#problem.textContent) return;
    try {
      if (text !== this.#message.text) await this.#save(text);
      this.#close();
    } catch (error) {
      this.#problem.textContent = error.message;
    }
  }

  #close() {
    const hadFocus = this.#form.contains(document.activeElement);
    unsaved.delete(this.#message.seq);
    this.#form.remove();
    if (hadFocus)
      (this.#opener.matches("textarea") ? this.#opener : this.#row).focus({ preventScroll: true });
  }
}
