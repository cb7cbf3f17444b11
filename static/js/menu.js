import { el, findAll, icon } from "./dom.js";

const GAP = 6;
const MARGIN = 8;

/**
 * @typedef {object} MenuChoice
 * @property {string} label
 * @property {string} [icon]
 * @property {string} [hint]
 * @property {boolean} [danger]
 * @property {() => unknown} [run]
 * @property {string} [href]
 *
 * @typedef {MenuChoice | {heading: string} | "-" | "" | false | null | undefined} MenuItem
 */

/**
 * Puts a popover under its anchor, or above it when there is no room, and keeps it on screen.
 * @param {HTMLElement} popover
 * @param {DOMRect} anchor
 */
function place(popover, anchor) {
  const { width, height } = popover.getBoundingClientRect();
  const left = anchor.left > innerWidth / 2 ? anchor.right - width : anchor.left;
  const below = anchor.bottom + GAP + height <= innerHeight - MARGIN;
  const top = below ? anchor.bottom + GAP : anchor.top - GAP - height;
  popover.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  popover.style.top = `${Math.max(MARGIN, top)}px`;
}

/**
 * Shows `content` beside `anchor` until Escape, a click outside or `hidePopover()`.
 * @param {Element} anchor
 * @param {Content} content
 * @param {Record<string, string>} [attributes]
 */
export function openPopover(anchor, content, attributes = {}) {
  const popover = el("div", { class: "popover", popover: "auto", ...attributes }, content);
  const anchorBox = anchor.getBoundingClientRect();
  const resizes = new ResizeObserver(() => place(popover, anchorBox));
  popover.addEventListener("toggle", ({ newState }) => {
    if (newState !== "closed") return;
    anchor.setAttribute("aria-expanded", "false");
    resizes.disconnect();
    popover.remove();
  });
  // Everything outside an open modal dialog is inert.
  (anchor.closest("dialog") ?? document.body).append(popover);
  anchor.setAttribute("aria-expanded", "true");
  popover.showPopover();
  place(popover, anchorBox);
  resizes.observe(popover);
  return popover;
}

/**
 * Moves the focus among `items` for a key that `steps` maps to a distance.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} items
 * @param {Record<string, number>} steps
 */
export function moveFocus(event, items, steps) {
  if (!(event.key in steps)) return;
  event.preventDefault();
  items
    .at(
      (items.findIndex((item) => item === document.activeElement) + steps[event.key]) %
        items.length,
    )
    ?.focus();
}

/** @param {Element} anchor @param {MenuItem[]} items What is empty is left out. */
export function openMenu(anchor, items) {
  /** @param {MenuItem} item */
  const row = (item) => {
    if (!item) return null;
    if (item === "-") return el("hr");
    if ("heading" in item)
      return el("div", { class: "menu-heading", role: "presentation" }, item.heading);
    const onclick = () => {
      menu.hidePopover();
      item.run?.();
    };
    const attributes = {
      class: `menu-item ${item.danger ? "danger" : ""}`,
      role: "menuitem",
      href: item.href,
      type: !item.href && "button",
      onclick,
    };
    return el(
      item.href ? "a" : "button",
      attributes,
      item.icon && icon(item.icon),
      item.label,
      item.hint && el("span", { class: "hint" }, item.hint),
    );
  };
  const menu = openPopover(anchor, items.map(row), {
    class: "popover menu",
    role: "menu",
  });
  const choices = findAll(menu, ".menu-item");
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Tab") menu.hidePopover();
    else moveFocus(event, choices, { ArrowDown: 1, ArrowUp: -1 });
  });
  choices[0]?.focus();
  return menu;
}
