// Slack's kinds of select and field, as the browser's own controls.
import { api } from "../api.js";
import { el, fill, findAll, iconButton } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { toastError } from "../toast.js";
/** @import { Control, Option } from "./controls.js" */

/**
 * @typedef {object} Setup
 * @property {string} label
 * @property {string[]} values What it starts with.
 * @property {(values: string[]) => void} hold For every change, also one that is not finished.
 * @property {() => void} finish For when the person has made their choice.
 * @typedef {{element: HTMLElement, show: (values: string[]) => void}} Chooser
 * @typedef {Option[] | (() => Promise<Option[] | undefined>)} Options
 */

const FIELDS = { datepicker: "date", timepicker: "time", plain_text_input: "text" };
const MAX_TYPED = 3000;
let groups = 0;

/** @param {Setup} setup @param {Options} source @param {boolean} several @returns {Chooser} */
function select({ label, values, hold, finish }, source, several) {
  let options = Array.isArray(source) ? source : [];
  let isAsked = false;
  const prompt = el("option", { value: "", disabled: true }, label);
  const list = el("select", { "aria-label": label });
  const chips = el("span", { class: "row wrap" });

  /** @param {Option} option */
  function chip({ label: name, value }) {
    const remove = () => choose(values.filter((one) => one !== value));
    const title = interpolate(gettext("Remove %(name)s"), { name });
    return el("span", { class: "chip" }, name, iconButton("close", title, remove));
  }
  /** @param {string[]} now */
  function show(now) {
    values = now;
    const chosen = options.filter(({ value }) => values.includes(value));
    const offered = options.filter((one) => !several || !chosen.includes(one));
    const items = offered.map(({ label, value }) => el("option", { value }, label));
    fill(list, prompt, items).selectedIndex = offered.indexOf(chosen[0]) + 1;
    fill(chips, several && chosen.map(chip)).hidden = !chips.children.length;
  }
  /** @param {string[]} now */
  function choose(now) {
    hold(now);
    if (several) show(now);
    list.focus();
    finish();
  }
  async function load() {
    if (isAsked || Array.isArray(source)) return;
    isAsked = true;
    const found = await source();
    isAsked = Boolean(found);
    options = found ?? [];
    show(values);
  }

  list.addEventListener("change", () => choose(several ? [...values, list.value] : [list.value]));
  for (const type of ["pointerenter", "focus"]) list.addEventListener(type, load);
  show(values);
  if (values.length) load();
  return { element: el("span", { class: "row wrap" }, chips, list), show };
}

/** @param {Setup} setup @param {Option[]} options @param {"checkbox" | "radio"} type @returns {Chooser} */
function boxes({ label, values, hold, finish }, options, type) {
  const name = `block-choice-${++groups}`;
  const inputs = options.map(({ value }) => el("input", { type, name, value }));
  const items = inputs.map((box, at) => el("label", { class: "check" }, box, options[at].label));
  const element = el("div", { class: "row wrap", role: "group", "aria-label": label }, items);
  element.addEventListener("change", () => {
    hold(findAll(element, ":checked").map((box) => box.getAttribute("value") ?? ""));
    finish();
  });
  /** @param {string[]} now */
  function show(now) {
    for (const box of inputs) box.checked = now.includes(box.value);
  }
  show(values);
  return { element, show };
}

/** @param {Setup} setup @param {string} type @param {boolean} [multiline] @returns {Chooser} */
function field({ label, values, hold, finish }, type, multiline) {
  const common = { "aria-label": label, placeholder: label, maxlength: MAX_TYPED };
  const element = multiline ? el("textarea", common) : el("input", { ...common, type });
  // A date that is being typed passes through other dates, each of which is a change.
  let [isTyping, isPending] = [false, false];
  function commit() {
    isTyping = isPending = false;
    finish();
  }
  element.addEventListener("input", () => {
    hold(element.value ? [element.value] : []);
    if (type !== "text" && isTyping) isPending = true;
    else if (type !== "text") commit();
  });
  element.addEventListener("keydown", (event) => {
    const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
    isTyping = true;
    if (key !== "Enter" || multiline || isComposing) return;
    event.preventDefault();
    commit();
  });
  element.addEventListener("pointerdown", () => (isTyping = false));
  element.addEventListener("blur", () => isPending && commit());
  /** @param {string[]} now */
  function show([value = ""]) {
    element.value = value;
  }
  show(values);
  return { element, show };
}

/** The members are fetched only when somebody is about to choose. @param {number} chatId */
async function members(chatId) {
  const found = await api.get(`/chats/${chatId}/members`).catch(toastError);
  return found?.members.map(({ id, name }) => ({ label: name, value: String(id) }));
}

/** @param {string} type @returns {Option[]} */
const ownChats = (type) =>
  chats.all
    .filter((chat) => type.includes("conversations") || (chat.kind === "channel" && !chat.private))
    .map(({ id, title }) => ({ label: title, value: String(id) }));

/** What a control holds before anybody has touched it. @param {Control} control */
export function initialOf({ type, options, initial = [], initial_ids }) {
  if (options) return options.filter(({ chosen }) => chosen).map(({ value }) => value);
  if (!initial_ids) return initial;
  return initial_ids.filter((id) => (type.includes("users") ? id : chats.get(id))).map(String);
}

/** @param {Control} control @param {number} chatId @param {Setup} setup @returns {Chooser | null} */
export function chooser({ type, options, multiline }, chatId, setup) {
  const several = type.startsWith("multi_");
  if (type.endsWith("users_select")) return select(setup, () => members(chatId), several);
  if (/(channels|conversations)_select$/.test(type)) return select(setup, ownChats(type), several);
  if (Object.hasOwn(FIELDS, type))
    return field(setup, FIELDS[/** @type {keyof FIELDS} */ (type)], multiline);
  if (!options) return null;
  if (type === "checkboxes") return boxes(setup, options, "checkbox");
  if (type === "radio_buttons") return boxes(setup, options, "radio");
  return select(setup, options, several);
}
