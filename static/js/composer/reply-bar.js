import { api, ignoreApiError } from "../api.js";
import { chatPath } from "../chat/current.js";
import { fill, icon, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { quoteLine } from "../messages/row.js";
import { draft } from "./draft.js";

/** Shows which message the draft answers. */
export class ReplyBar {
  #bar;
  #history;
  #seq = null;
  #cancel = iconButton(
    "close",
    gettext("Cancel the reply"),
    () => draft.update({ reply_to: null }),
    "small",
  );

  constructor(bar, history) {
    this.#bar = bar;
    this.#history = history;
    draft.on("change", () => this.#follow());
    history.on("change", () => this.#refresh());
    this.#follow();
  }

  #follow() {
    const seq = draft.read().reply_to;
    if (seq === this.#seq) return;
    this.#seq = seq;
    this.#bar.hidden = !seq;
    fill(this.#bar, icon("reply"), this.#cancel);
    if (!seq || this.#refresh()) return;
    api
      .get(chatPath(`/messages/${seq}`))
      .then((original) => seq === this.#seq && this.#show(original), ignoreApiError);
  }

  /** False if the original is neither loaded nor known to be gone. */
  #refresh() {
    if (!this.#seq) return false;
    const original =
      this.#seq < this.#history.firstSeq ? { kind: "deleted" } : this.#history.get(this.#seq);
    if (original) this.#show(original);
    return Boolean(original);
  }

  #show(original) {
    const line =
      original.kind === "text" ? quoteLine(original) : gettext("The original message is gone.");
    if ((line.textContent ?? line) !== this.#bar.textContent)
      fill(this.#bar, icon("reply"), line, this.#cancel);
  }
}
