import { el, fill, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { asCode, asTable, kindOf } from "./pasted.js";
import { isInCode, replaceText } from "./text-edits.js";

/**
 * Offers to make code or a table of what was pasted, for as long as the field holds it unchanged.
 * @param {HTMLTextAreaElement} field
 * @param {HTMLElement} bar
 * @returns {() => void} To be called when the field's text has changed.
 */
export function offerAfterPaste(field, bar) {
  let pasted = "";

  function close() {
    pasted = "";
    fill(bar).hidden = true;
  }

  /** @param {((text: string) => string) | null} write Null leaves it as it is. */
  function answer(write) {
    const start = field.value.lastIndexOf(pasted);
    const end = start + pasted.length;
    const lineBreak = start && field.value[start - 1] !== "\n" ? "\n" : "";
    if (write) replaceText(field, start, end, `${lineBreak}${write(pasted)}\n`);
    close();
    field.focus();
  }

  field.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
    const kind = kindOf(text);
    if (!kind || event.defaultPrevented || isInCode(field.value.slice(0, field.selectionStart)))
      return;
    const [words, label, write] =
      kind === "table"
        ? [gettext("This looks like a table."), gettext("Make it a table"), asTable]
        : [gettext("This looks like code."), gettext("Make it code"), asCode];
    pasted = text;
    bar.hidden = false;
    fill(
      bar,
      el("span", { class: "grow" }, words),
      el("button", { type: "button", class: "button small", onclick: () => answer(write) }, label),
      iconButton("close", gettext("Leave it as it is"), () => answer(null), "small"),
    );
  });
  return () => {
    if (!field.value.includes(pasted)) close();
  };
}
