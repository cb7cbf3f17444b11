import { delegate, el, find, findAll, iconButton, within } from "../dom.js";
import { gettext } from "../i18n.js";
/** @import { MessageActions } from "./actions.js" */

const QUICK_REACTIONS = ["👍", "❤️", "🎉"];
const IDLE_TOOLBAR =
  ".message:not(:hover, :focus-within, :has([aria-expanded=true])) > .message-toolbar";

/** @param {number} seq @param {MessageActions} actions */
function toolbar(seq, actions) {
  const quick = { type: "button", class: "icon-button emoji answer wide-only", tabindex: -1 };
  return el(
    "div",
    { class: "message-toolbar" },
    QUICK_REACTIONS.map((emoji) =>
      el("button", { ...quick, onclick: () => actions.toggleReaction(seq, emoji) }, emoji),
    ),
    iconButton(
      "smile",
      gettext("Add a reaction"),
      (event) => actions.pickReaction(seq, event.currentTarget),
      "answer",
    ),
    iconButton("thread", gettext("Answer in a thread"), () => actions.openThread(seq), "to-thread"),
    iconButton("reply", gettext("Reply"), () => actions.reply(seq), "answer"),
    iconButton("more", gettext("More actions"), (event) =>
      actions.showMenu(seq, event.currentTarget),
    ),
  );
}

/**
 * Gives a message its buttons while it is pointed at or focused, so that the others add no stops
 * for the Tab key.
 * @param {HTMLElement} box
 * @param {MessageActions} actions
 */
export function offerToolbars(box, actions) {
  /** @param {HTMLElement} row */
  function equip(row) {
    for (const idle of findAll(box, IDLE_TOOLBAR)) if (idle.parentElement !== row) idle.remove();
    const seq = Number(row.dataset.seq);
    const bar = row.querySelector(".message-toolbar") ?? row.appendChild(toolbar(seq, actions));
    for (const button of findAll(bar, ".answer")) button.hidden = !actions.canAnswer(seq);
    find(bar, ".to-thread").hidden = !actions.canOpenThread(seq);
  }
  delegate("pointerover", ".message[data-seq]", equip, box);
  delegate("focusin", ".message[data-seq]", equip, box);
  ignoreRevealingTaps(box);
}

/**
 * A toolbar can appear under the finger that asks for it, before that tap has become a click.
 * @param {HTMLElement} box
 */
function ignoreRevealingTaps(box) {
  let beganOutside = false;
  box.addEventListener("pointerdown", (event) => {
    beganOutside = event.pointerType === "touch" && !within(event, ".message-toolbar");
  });
  box.addEventListener("pointercancel", () => (beganOutside = false));
  /** @param {MouseEvent} event */
  const check = (event) => {
    if (beganOutside && event.detail && within(event, ".message-toolbar")) event.stopPropagation();
    beganOutside = false;
  };
  box.addEventListener("click", check, { capture: true });
}
