import { delegate, findAll, within } from "../dom.js";
/** @import { MessageActions } from "../messages/actions.js" */
/** @import { Timeline } from "./timeline.js" */

/** @param {Event} event */
const isTyping = (event) => within(event, "textarea, input, select");

/**
 * Arrow keys walk the messages; single keys act on the focused one; Escape returns to the composer.
 * @param {Timeline} timeline
 * @param {MessageActions} actions
 * @param {HTMLElement} field The composer's.
 */
export function handleKeys({ box, scroller }, actions, field) {
  const enter = () => scroller.visible.at(-1)?.focus();

  /** @param {HTMLElement} row @param {number} step */
  function walk(row, step) {
    const rows = findAll(box, ".message[data-seq]");
    const next = rows[rows.indexOf(row) + step];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  }

  box.addEventListener("keydown", (event) => {
    if (event.target === box && event.key === "Enter") enter();
    if (event.key !== "Escape" || isTyping(event)) return;
    event.preventDefault();
    field.focus();
  });
  field.addEventListener("keydown", (event) => {
    if (!event.altKey || event.key !== "ArrowUp") return;
    event.preventDefault();
    enter();
  });

  /** @param {HTMLElement} row @param {KeyboardEvent} event */
  function pressedOn(row, event) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const seq = Number(row.dataset.seq);
    // By position on the keyboard, so that the keys work in any layout.
    const run = {
      ArrowUp: () => walk(row, -1),
      ArrowDown: () => walk(row, 1),
      KeyR: () => actions.reply(seq),
      KeyT: () => actions.openThread(seq),
      KeyE: () => actions.edit(seq),
      KeyP: () => findAll(row, "[data-profile]")[0]?.click(),
      Delete: () => actions.remove(seq),
    }[event.code];
    if (!run) return;
    event.preventDefault();
    run();
  }
  delegate("keydown", ".message[data-seq]", pressedOn, box);
}
