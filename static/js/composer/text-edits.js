// What completion and the offer after a paste do to a text field.

/** @param {string} before The text up to a place. */
export function isInCode(before) {
  const stretches = before.split("```");
  const line = stretches[stretches.length - 1].split("\n").pop() ?? "";
  return stretches.length % 2 === 0 || line.split("`").length % 2 === 0;
}

/**
 * As if it had been typed, so that the draft follows.
 * @param {HTMLTextAreaElement} field
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
export function replaceText(field, start, end, text) {
  field.setRangeText(text, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
