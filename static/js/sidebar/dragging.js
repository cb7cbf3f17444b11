// Dragging a chat into a section, or a section past the others.
import { delegate, findAll, within } from "../dom.js";
import { sections } from "../stores/sections.js";
import { toastError } from "../toast.js";
import { chatAt, sectionAt } from "./arranging.js";
import { isMovable, usualSection } from "./grouping.js";
/** @import { Section } from "../stores/sections.js" */

/** @typedef {{mark: Element, where: "before" | "after" | "into", drop: () => Promise<void>}} Target */

/** @param {Element} element @param {DragEvent} event */
function isOverLowerHalf(element, event) {
  const { y, height } = element.getBoundingClientRect();
  return event.clientY > y + height / 2;
}

/**
 * @param {Chat} chat @param {HTMLElement} over @param {Section} section @param {DragEvent} event
 * @returns {Target | null}
 */
function targetForChat(chat, over, section, event) {
  if (!["favourites", "own", usualSection(chat)].includes(section.kind)) return null;
  const row = section.kind !== usualSection(chat) && within(event, ".chat-row");
  if (!row) return { mark: over, where: "into", drop: () => sections.place(chat.id, section.id) };
  const after = isOverLowerHalf(row, event);
  const next = after ? row.nextElementSibling : row;
  const drop = () => sections.place(chat.id, section.id, next && chatAt(next)?.id);
  return { mark: row, where: after ? "after" : "before", drop };
}

/**
 * @param {Section} moved @param {HTMLElement} over @param {DragEvent} event
 * @returns {Target}
 */
function targetForSection(moved, over, event) {
  const after = isOverLowerHalf(over, event);
  const next = after ? over.nextElementSibling : over;
  const drop = () => sections.change(moved.id, { before: (next && sectionAt(next)?.id) ?? null });
  return { mark: over, where: after ? "after" : "before", drop };
}

/** @param {HTMLElement} box */
export function listenForDragging(box) {
  /** @type {HTMLElement | null} */
  let dragged = null;
  /** @type {Target | null} */
  let target = null;

  /** @param {Target | null} next */
  function aim(next) {
    for (const marked of findAll(box, "[data-drop]")) delete marked.dataset.drop;
    target = next;
    target?.mark.setAttribute("data-drop", target.where);
  }

  /** @param {HTMLElement} over @param {DragEvent} event */
  function targetAt(over, event) {
    const [chat, section] = [dragged && chatAt(dragged), sectionAt(over)];
    if (chat) return section && isMovable(chat) ? targetForChat(chat, over, section, event) : null;
    const moved = dragged && sectionAt(dragged);
    return moved ? targetForSection(moved, over, event) : null;
  }

  delegate("dragstart", "[data-chat-id], .section-toggle", (one) => (dragged = one), box);
  box.addEventListener("dragover", (event) => {
    const over = within(event, "[data-section-id]");
    aim(over && targetAt(over, event));
    if (target) event.preventDefault();
  });
  box.addEventListener("drop", (event) => {
    event.preventDefault();
    target?.drop().catch(toastError);
  });
  box.addEventListener("dragend", () => {
    aim(null);
    dragged = null;
  });
}
