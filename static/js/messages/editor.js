import { messageOf } from "../api.js";
import { withCompletion } from "../composer/completing.js";
import { fitToText, isSubmitKey, lengthProblem } from "../composer/text-field.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";

/** @type {WeakMap<HTMLElement, Editor>} */
const editors = new WeakMap();

/** Edits a message in its place. */
export class Editor {
  #row;
  #message;
  #edits;
  #save;
  /** @type {Element | null} */
  #opener = null;
  #field = el("textarea", { rows: 1, dir: "auto", "aria-label": gettext("Edit the message") });
  #problem = el("span", { class: "field-error", role: "alert" });
  #form = el(
    "form",
    { class: "editor stack tight" },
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

  /**
   * The row's editor, which is made if it has none.
   * @param {ConstructorParameters<typeof Editor>} parts
   * @returns {Editor}
   */
  static in(...parts) {
    return editors.get(parts[0]) ?? new Editor(...parts);
  }

  /**
   * @param {HTMLElement} row
   * @param {Message} message
   * @param {Map<number, string>} edits Where the text is kept until it is saved or given up.
   * @param {(text: string) => Promise<unknown>} save
   */
  constructor(row, message, edits, save) {
    this.#row = row;
    this.#message = message;
    this.#edits = edits;
    this.#save = save;
    this.#field.value = edits.get(message.seq) ?? message.text;
    this.#form.prepend(withCompletion(this.#field, this.#field, message.chat_id));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#field.addEventListener("input", () => this.#keep());
    this.#field.addEventListener("keydown", (event) => {
      if (event.defaultPrevented) return;
      if (event.key === "Escape" && !event.isComposing) this.#close();
      else if (isSubmitKey(event)) this.#submit();
      else return;
      event.preventDefault();
    });
    editors.set(row, this);
    row.append(this.#form);
    this.#keep();
  }

  focus() {
    this.#opener = document.activeElement;
    this.#field.focus();
    this.#row.scrollIntoView({ block: "nearest" });
  }

  #keep() {
    this.#edits.set(this.#message.seq, this.#field.value);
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
      this.#problem.textContent = messageOf(error);
    }
  }

  #close() {
    const hadFocus = this.#form.contains(document.activeElement);
    this.#edits.delete(this.#message.seq);
    editors.delete(this.#row);
    this.#form.remove();
    const next = this.#opener instanceof HTMLTextAreaElement ? this.#opener : this.#row;
    if (hadFocus) next.focus({ preventScroll: true });
  }
}
