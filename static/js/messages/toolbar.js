import { delegate, el, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { canAnswer } from "./actions.js";

const QUICK_REACTIONS = ["👍", "❤️", "🎉"];
const IDLE_TOOLBAR =
  ".message:not(:hover, :focus-within, :has([aria-expanded=true])) > .message-toolbar";

/**
 * Gives a message its buttons while it is pointed at or focused, so that the others add no stops
 * for the Tab key.
 */
export class Toolbar {
  #history;
  #actions;

  constructor(box, history, actions) {
    this.#history = history;
    this.#actions = actions;
    for (const type of ["pointerover", "focusin"])
      delegate(type, ".message[data-seq]", (row) => this.#equip(row), box);
  }

  #equip(row) {
    for (const stale of row.parentElement.querySelectorAll(IDLE_TOOLBAR))
      if (stale.parentElement !== row) stale.remove();
    const seq = Number(row.dataset.seq);
    const actions = this.#actions;
    const toolbar =
      row.querySelector(".message-toolbar") ??
      row.appendChild(
        el(
          "div",
          { class: "message-toolbar" },
          QUICK_REACTIONS.map((emoji) =>
            el(
              "button",
              {
                type: "button",
                class: "icon-button emoji answer wide-only",
                tabindex: -1,
                onclick: () => actions.toggleReaction(seq, emoji),
              },
              emoji,
            ),
          ),
          iconButton(
            "smile",
            gettext("Add a reaction"),
            (event) => actions.pickReaction(seq, event.currentTarget),
            "answer",
          ),
          iconButton("reply", gettext("Reply"), () => actions.reply(seq), "answer"),
          iconButton("more", gettext("More actions"), (event) =>
            actions.showMenu(seq, event.currentTarget),
          ),
        ),
      );
    for (const button of toolbar.querySelectorAll(".answer"))
      button.hidden = !canAnswer(this.#history.get(seq));
  }
}
