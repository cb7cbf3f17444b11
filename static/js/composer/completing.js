import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { Completion } from "./completion.js";

let made = 0;

/**
 * Gives a field other than the composer the same completion of `@`, `#` and `:`.
 * @param {HTMLElement} control What holds the field, or the field itself.
 * @param {HTMLTextAreaElement} field
 * @param {number} chatId
 */
export function withCompletion(control, field, chatId) {
  const list = el("ul", {
    id: `completions-of-${++made}`,
    class: "completions plain-list",
    role: "listbox",
    "aria-label": gettext("Suggestions"),
    hidden: true,
  });
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  field.addEventListener("input", () => {
    const { top, bottom } = field.getBoundingClientRect();
    list.classList.toggle("below", innerHeight - bottom > top);
  });
  new Completion(field, list, chatId);
  return el("div", { class: "completing" }, control, list);
}
