// Arrows try out another place for the focused item. Enter saves it, and Escape or leaving does not.
import { delegate } from "../../dom.js";
import { shifted } from "./places.js";
/** @import { CalendarView } from "./view.js" */

const [STEP, HOUR, DAY] = [15, 60, 24 * 60];

/** @param {KeyboardEvent} event */
function minutesFor({ key, shiftKey, altKey, ctrlKey, metaKey }) {
  const step = shiftKey ? HOUR : STEP;
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -DAY, ArrowRight: DAY, ArrowUp: -step, ArrowDown: step };
  return altKey || ctrlKey || metaKey ? 0 : (steps[key] ?? 0);
}

/** @param {CalendarView} view */
export function listenForKeys(view) {
  /** @param {HTMLElement} chip @param {KeyboardEvent} event */
  function press(chip, event) {
    const [item, minutes, tried] = [view.itemAt(chip), minutesFor(event), view.tried];
    if (!item) return;
    if (minutes) view.tryOut(item, shifted(tried?.place ?? item.local, minutes));
    else if (tried && ["Enter", " "].includes(event.key)) view.move(item, tried.place);
    else if (tried && event.key === "Escape") view.putBack();
    else return;
    event.preventDefault();
  }
  delegate("keydown", ".calendar-item", press, view.grid);
  // Drawing takes the focus away too, and gives it back at once.
  view.grid.addEventListener("focusout", () =>
    setTimeout(() => view.itemAt(document.activeElement) === view.tried?.item || view.putBack()),
  );
}
