const LENGTH = 160;
/** @type {Record<string, string>} */
const CHARACTERS = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };

/** @typedef {{text: string, html?: string, files?: {name: string}[]}} Words */

/** @param {string} html As the server writes it. */
const wordsOf = (html) =>
  html
    .replaceAll("<li", " <li")
    .replace(/<[^>]*>/g, "")
    .replace(/&#?\w+;/g, (reference) => CHARACTERS[reference] ?? reference)
    .replace(/\s+/g, " ")
    .trim();

/**
 * The start of a message on one line and without its markers, as the server gives it in a quote.
 * @param {Words & {forwarded?: Words | null}} message
 * @returns {string}
 */
export function excerpt({ text, html, files = [], forwarded }) {
  if (!text && forwarded) return excerpt(forwarded);
  const words = (html ? wordsOf(html) : text) || files.map(({ name }) => name).join(", ");
  return [...words.slice(0, 2 * LENGTH)].slice(0, LENGTH).join("");
}
