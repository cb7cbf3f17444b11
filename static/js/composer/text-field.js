// What the composer and the editor have in common.
import { formatNumber, gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";

// Safari ends a composition before the keydown that ended it; only this key code gives it away.
const IME_KEY_CODE = 229;

/** @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === IME_KEY_CODE;
export const hasTouchKeyboard = () => matchMedia("(pointer: coarse)").matches;

/**
 * Enter submits, except to an input method, with Shift, or on a phone, whose keyboard has no other
 * way to break a line.
 * @param {KeyboardEvent} event
 */
export function isSubmitKey(event) {
  if (event.key !== "Enter" || isComposing(event) || event.shiftKey) return false;
  return event.ctrlKey || event.metaKey || !hasTouchKeyboard();
}

/** @param {HTMLTextAreaElement} field */
export function fitToText(field) {
  // The parent holds its height meanwhile, or the timeline would grow for an instant and lose its
  // place.
  const { style, offsetHeight } = field.parentElement ?? field;
  style.minHeight = `${offsetHeight}px`;
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
  style.minHeight = "";
}

/**
 * Why the text is too long to send, or "". Counts characters as the server does, not UTF-16 units.
 * @param {string} text
 */
export function lengthProblem(text) {
  const limit = page.limits.text;
  const length = text.length > limit ? [...text].length : 0;
  if (length <= limit) return "";
  return interpolate(gettext("This message has %(length)s characters; the limit is %(limit)s."), {
    length: formatNumber(length),
    limit: formatNumber(limit),
  });
}
