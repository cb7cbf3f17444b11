import { outbox } from "../composer/outbox.js";
import { delegate } from "../dom.js";
import { toastError } from "../toast.js";

const seqOf = (element) => Number(element.closest(".message").dataset.seq);
const panels = () => import("./panel.js");

/** Routes clicks on what messages and the header contain. */
export function handleClicks(root, { history, timeline, actions }) {
  const on = (action, handler) => delegate("click", `[data-action=${action}]`, handler, root);
  on("jump", (quote) => timeline.jumpTo(Number(quote.dataset.target)).catch(toastError));
  on("toggle-reaction", (button) => actions.toggleReaction(seqOf(button), button.dataset.emoji));
  on("take-back", (button) => outbox.takeBack(button.dataset.clientId));
  on("thread", async (button) => {
    const seq = seqOf(button);
    (await panels()).showThread(history, seq);
  });
  on("pins", async () => (await panels()).showPins(history));

  // A link to a message of this chat needs no page load.
  delegate(
    "click",
    "a[href*='?at=']",
    (link, event) => {
      const seq = Number(new URL(link.href).searchParams.get("at"));
      const here = link.origin === location.origin && link.pathname === location.pathname;
      if (!here || !seq || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      timeline.jumpTo(seq).catch(toastError);
    },
    root,
  );
}
