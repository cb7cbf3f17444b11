// Dragging with a mouse, or by its grip with a finger, which elsewhere scrolls.
import { delegate, el, findAll, within } from "../../dom.js";
import { clockOf, hourOf, placeAt } from "./places.js";
/** @import { Item, Place } from "./places.js" */
/** @import { CalendarView } from "./view.js" */

const STARTS_AFTER_PX = 5;

/**
 * It keeps its minutes, and on a day that shows no hours its hour too.
 * @param {Item} item
 * @param {PointerEvent} event
 */
function targetAt({ local }, { clientX, clientY }) {
  const over = document.elementFromPoint(clientX, clientY);
  const day = over?.closest(".calendar-day:not(.past)");
  if (!over || !day) return null;
  const cell = getComputedStyle(day).display === "grid" ? over.closest(".calendar-hour") : null;
  const hour = cell ? Number(cell.getAttribute("data-hour")) : hourOf(local);
  const place = placeAt(day.getAttribute("data-date") ?? "", hour, local.slice(-2));
  return { mark: cell ?? day, place };
}

/** @param {CalendarView} view @param {HTMLElement} chip @param {Item} item @param {PointerEvent} start */
function drag(view, chip, item, start) {
  const ended = new AbortController();
  const { signal } = ended;
  const ghost = el("div", { class: "calendar-ghost" });
  /** @type {Place | undefined} */
  let place;

  function unmark() {
    for (const marked of findAll(view.grid, ".drop-here")) marked.classList.remove("drop-here");
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!ghost.isConnected && distance < STARTS_AFTER_PX) return;
    const target = targetAt(item, event);
    place = target?.place;
    unmark();
    target?.mark.classList.add("drop-here");
    // Its scroll margin brings the next hour or day into sight.
    target?.mark.scrollIntoView({ block: "nearest" });
    chip.classList.add("moving");
    ghost.textContent = clockOf(place ?? item.local);
    ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    document.body.append(ghost);
  }

  /** @param {boolean} dropped */
  function end(dropped) {
    ended.abort();
    unmark();
    chip.classList.remove("moving");
    if (ghost.isConnected) view.wasDragged = true;
    ghost.remove();
    view.release();
    if (dropped && place) view.move(item, place);
  }

  view.hold();
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", () => end(true), { signal });
  addEventListener("pointercancel", () => end(false), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(false), { signal });
}

/** @param {CalendarView} view */
export function listenForDragging(view) {
  /** @param {HTMLElement} chip @param {PointerEvent} event */
  function press(chip, event) {
    const item = view.itemAt(chip);
    const scrolls = event.pointerType === "touch" && !within(event, ".calendar-grip");
    view.wasDragged = false;
    if (item && event.button === 0 && event.isPrimary && !scrolls) drag(view, chip, item, event);
  }
  delegate("pointerdown", ".calendar-item", press, view.grid);
}
