// A browser copies a list without its numbers and bullets, though they were typed.
import { el } from "../dom.js";

// Spaces at the start of a line would collapse. This is no character, so no text has it.
const INDENT = "\uFDD0";

/** @param {Element} item @returns {string} */
function markerOf(item) {
  const list = /** @type {HTMLElement} */ (item.parentElement);
  const outer = list.closest(".markdown li");
  const indent = outer ? markerOf(outer).length : 0;
  const number = list instanceof HTMLOListElement && list.start + [...list.children].indexOf(item);
  return INDENT.repeat(indent) + (number === false ? "- " : `${number}. `);
}

/** @param {Element} item */
function firstText(item) {
  const nodes = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode())
    if (nodes.currentNode.nodeValue?.trim()) return /** @type {Text} */ (nodes.currentNode);
  return null;
}

/**
 * The markers are in the page for an instant, so that the browser still lays out the lines.
 * @param {Selection} selection
 * @param {Element[]} items
 */
function textWithMarkers(selection, items) {
  const marked = items.map((item) => ({ node: firstText(item), marker: markerOf(item) }));
  for (const { node, marker } of marked) node?.insertData(0, marker);
  const text = selection.toString();
  for (const { node, marker } of marked) node?.deleteData(0, marker.length);
  return text.replaceAll(INDENT, " ");
}

/** @param {Range} range */
function htmlOf(range) {
  const around = range.commonAncestorContainer.cloneNode();
  around.appendChild(range.cloneContents());
  return el("div", {}, around).innerHTML;
}

/** @param {ClipboardEvent} event */
export function copyListsAsTyped(event) {
  const selection = getSelection();
  // A single line is wanted for itself, such as a command in a list of steps.
  if (!selection?.toString().trim().includes("\n") || !event.clipboardData) return;
  const range = selection.getRangeAt(0);
  const items = [...document.querySelectorAll(".markdown li")].filter((item) =>
    range.intersectsNode(item),
  );
  if (!items.length || range.collapsed || range.commonAncestorContainer instanceof Text) return;
  event.clipboardData.setData("text/html", htmlOf(range));
  event.clipboardData.setData("text/plain", textWithMarkers(selection, items));
  event.preventDefault();
}
