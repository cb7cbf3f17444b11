import { el, icon } from "./dom.js";

const GAP = 6;
const MARGIN = 8;

/** Puts a popover under its anchor, or above it when there is no room, and keeps it on screen. */
function place(popover, anchor) {
  const { width, height } = popover.getBoundingClientRect();
  const left = anchor.left > innerWidth / 2 ? anchor.right - width : anchor.left;
  const below = anchor.bottom + GAP + height <= innerHeight - MARGIN;
  const top = below ? anchor.bottom + GAP : anchor.top - GAP - height;
  popover.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  popover.style.top = `${Math.max(MARGIN, top)}px`;
}

/** Shows `content` beside `anchor` until Escape, a click outside or `hidePopover()`. */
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

/** Moves the focus among `items` for a key that `steps` maps to a distance. */
export function moveFocus(event, items, steps) {
  if (!(event.key in steps)) return;
  event.preventDefault();
  items.at((items.indexOf(document.activeElement) + steps[event.key]) % items.length)?.focus();
}

/**
 * Each item is `{label, icon, hint, danger, run | href}`, `{heading}` or "-"; false and null are
 * left out.
 */
export function openMenu(anchor, items) {
  const row = (item) => {
    if (item === "-") return el("hr");
    if (item.heading)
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
  const menu = openPopover(anchor, items.filter(Boolean).map(row), {
    class: "popover menu",
    role: "menu",
  });
  const choices = [...menu.querySelectorAll(".menu-item")];
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Tab") menu.hidePopover();
    else moveFocus(event, choices, { ArrowDown: 1, ArrowUp: -1 });
  });
  choices[0]?.focus();
  return menu;
}
