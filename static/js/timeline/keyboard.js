import { delegate } from "../dom.js";

const isTyping = (event) => event.target.matches("textarea, input");

/**
 * Arrow keys walk the messages; single keys act on the focused one; Escape returns to the composer.
 */
export class Keyboard {
  constructor(box, timeline, actions) {
    box.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !isTyping(event))
        document.getElementById("composer-text").focus();
      if (event.target === box && event.key === "Enter")
        timeline.row(timeline.lastVisibleSeq)?.focus();
    });
    document.getElementById("composer-text").addEventListener("keydown", (event) => {
      if (!event.altKey || event.key !== "ArrowUp") return;
      event.preventDefault();
      timeline.row(timeline.lastVisibleSeq)?.focus();
    });
    delegate(
      "keydown",
      ".message[data-seq]",
      (row, event) => {
        if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
        const seq = Number(row.dataset.seq);
        // By position on the keyboard, so that the keys work in any layout.
        const run = {
          ArrowUp: () => this.#walk(timeline.row(seq - 1)),
          ArrowDown: () => this.#walk(timeline.row(seq + 1)),
          KeyR: () => actions.reply(seq),
          KeyE: () => actions.edit(seq),
          Delete: () => actions.remove(seq),
        }[event.code];
        if (!run) return;
        event.preventDefault();
        run();
      },
      box,
    );
  }

  #walk(row) {
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }
}
