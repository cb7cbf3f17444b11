import { el, find } from "../dom.js";
import { gettext } from "../i18n.js";

/**
 * @typedef {Schemas["HistorySetting"]} Keep
 * @typedef {ReturnType<typeof keepChoice>} Choice
 */

const DAY = 86_400;
/** @type {[number, string][]} */
const UNITS = [
  [1, gettext("seconds")],
  [60, gettext("minutes")],
  [3600, gettext("hours")],
  [DAY, gettext("days")],
  [365 * DAY, gettext("years")],
];
const LARGEST_VALUE = 1000 * 365 * DAY;
const SUGGESTED = { count: 1000, age: 30 * DAY };
// Plain digits, or thousands set apart in any of the usual ways.
const WHOLE_NUMBER = /^(\d+|[1-9]\d{0,2}([\s,.'’]\d{3})+)$/;

/** @param {HTMLInputElement} input @param {number} unit */
function numberIn(input, unit) {
  const typed = input.value.trim();
  const value = Number(typed.replace(/\D/g, "")) * unit;
  if (!WHOLE_NUMBER.test(typed) || value < 1)
    throw new Error(gettext("Enter a whole number, 1 or more."));
  if (value > LARGEST_VALUE) throw new Error(gettext("This number is too large."));
  return value;
}

/** @param {string} label @param {number} value */
const numberField = (label, value) =>
  el("input", { class: "narrow", inputmode: "numeric", "aria-label": label, value });

/**
 * Asks for a count, an age or neither. `read()` gives the API's `history`, or throws.
 * @param {Keep | null} current
 * @param {{noneTitle: string, noneText: string}} words
 */
export function keepChoice(current, { noneTitle, noneText }) {
  const start = { ...SUGGESTED, ...(current && { [current.type]: current.value }) };
  const [startUnit] = UNITS.findLast(([seconds]) => start.age % seconds === 0) ?? UNITS[0];
  const count = numberField(gettext("Number of messages"), start.count);
  const age = numberField(gettext("Age"), start.age / startUnit);
  const unit = el(
    "select",
    { class: "auto", "aria-label": gettext("Unit of the age") },
    UNITS.map(([value, name]) => el("option", { value, selected: value === startUnit }, name)),
  );

  /** @param {string} type @param {string} title @param {string} text @param {Content[]} fields */
  function option(type, title, text, ...fields) {
    const [id, checked] = [`keep-${type}`, type === (current?.type ?? "none")];
    return el(
      "div",
      { class: "choice keep-choice" },
      el("input", { type: "radio", name: "keep", value: type, id, checked, autofocus: checked }),
      el("label", { for: id }, el("strong", {}, title), el("span", { class: "muted" }, text)),
      fields.length > 0 && el("div", { class: "row" }, fields),
    );
  }

  const element = el(
    "fieldset",
    { class: "stack tight" },
    el("legend", { class: "visually-hidden" }, gettext("Storage type")),
    option("none", noneTitle, noneText),
    option(
      "count",
      gettext("By count"),
      gettext("Keep the newest messages, however old they are."),
      count,
    ),
    option(
      "age",
      gettext("By age"),
      gettext("Keep each message for a time, then it disappears for good."),
      age,
      unit,
    ),
  );

  /** @returns {Keep | null} */
  function read() {
    const type = find(element, "input:checked", "input").value;
    if (type === "count") return { type, value: numberIn(count, 1) };
    return type === "age" ? { type, value: numberIn(age, Number(unit.value)) } : null;
  }

  return { element, read };
}
