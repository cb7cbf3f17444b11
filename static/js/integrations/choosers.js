// Slack's kinds of select, as the browser's own controls.
import { api } from "../api.js";
import { el, findAll } from "../dom.js";
import { gettext } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { toastError } from "../toast.js";
/** @import { Control, Option } from "./controls.js" */

/** @typedef {{element: HTMLElement, read: () => string[]}} Chooser */

/** @param {Option} option */
const optionOf = ({ label, value, chosen }) => el("option", { value, selected: chosen }, label);

/** @param {string} label @param {Option[]} options @returns {Chooser} */
function select(label, options) {
  const prompt = el("option", { value: "", disabled: true }, label);
  const element = el("select", { "aria-label": label }, prompt, options.map(optionOf));
  if (!options.some((option) => option.chosen)) element.selectedIndex = 0;
  return { element, read: () => (element.selectedIndex > 0 ? [element.value] : []) };
}

/** @param {string} label @param {Option[]} options @returns {Chooser} */
function checkboxes(label, options) {
  const boxes = options.map(({ label, value, chosen }) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "checkbox", value, checked: chosen }),
      label,
    ),
  );
  const element = el("div", { class: "row wrap", role: "group", "aria-label": label }, boxes);
  const read = () => findAll(element, ":checked").map((box) => box.getAttribute("value") ?? "");
  return { element, read };
}

/** The members are fetched only for somebody who is about to choose. @param {string} label @param {number} chatId */
function people(label, chatId) {
  const made = select(label, []);
  let isAsked = false;
  async function load() {
    if (isAsked) return;
    isAsked = true;
    const found = await api.get(`/chats/${chatId}/members`).catch(toastError);
    isAsked = Boolean(found);
    for (const { id, name } of found?.members ?? [])
      made.element.append(optionOf({ label: name, value: String(id) }));
  }
  for (const type of ["pointerenter", "focus"]) made.element.addEventListener(type, load);
  return made;
}

/** @param {Control} control @param {number} chatId @returns {Chooser | null} */
export function chooser({ type, label = gettext("Choose…"), options }, chatId) {
  if (type === "users_select") return people(label, chatId);
  if (type === "channels_select" || type === "conversations_select") {
    const own = chats.all.filter((chat) => type === "conversations_select" || !chat.private);
    return select(
      label,
      own.map(({ id, title }) => ({ label: title, value: String(id) })),
    );
  }
  if (!options) return null;
  return (["checkboxes", "multi_static_select"].includes(type) ? checkboxes : select)(
    label,
    options,
  );
}
