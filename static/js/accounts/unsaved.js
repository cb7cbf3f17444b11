// Sending one form loads the page anew. What was changed in its other forms is put back.
import { gettext } from "../i18n.js";
import { page } from "../page.js";
import { toast } from "../toast.js";

const KEY = `unsaved:${page.me.id}:${location.pathname}`;
const NOT_KEPT = ["hidden", "password", "file"];

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @param {Field} field */
const valueOf = (field) =>
  field instanceof HTMLInputElement && field.type === "checkbox" ? field.checked : field.value;

const fields = [...document.querySelectorAll("#main form[method=post] [id][name]")]
  .filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement)
  .filter(({ type }) => !NOT_KEPT.includes(type));

/** @param {Field} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) {
    const first = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(first, 0);
  }
  return valueOf(field) !== (field.type === "checkbox" ? field.defaultChecked : field.defaultValue);
}

addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented) return;
  const unsaved = fields.filter((field) => field.form !== target && isChanged(field));
  sessionStorage.setItem(KEY, JSON.stringify(unsaved.map((field) => [field.id, valueOf(field)])));
});

/** @type {Map<string, string | boolean>} */
const kept = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
sessionStorage.removeItem(KEY);
for (const field of fields.filter(({ id }) => kept.has(id)))
  Object.assign(field, { [field.type === "checkbox" ? "checked" : "value"]: kept.get(field.id) });
if (kept.size)
  toast(gettext("What you changed in the other form is still there, and not saved yet."));
