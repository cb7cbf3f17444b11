import { api, ignoreApiError } from "../api.js";
import { el, fill, icon, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { quoteLine } from "../messages/row.js";
/** @import { Conversation } from "../stores/conversations.js" */

/** Shows which message the draft answers. */
export class ReplyBar {
  #bar;
  #history;
  #draft;
  /** @type {number | null} */
  #seq = null;
  #cancel = iconButton(
    "close",
    gettext("Cancel the reply"),
    () => this.#draft.update({ reply_to: null }),
    "small",
  );

  /** @param {HTMLElement} bar @param {Conversation} conversation @param {AbortSignal} signal */
  constructor(bar, { draft, history }, signal) {
    this.#draft = draft;
    this.#bar = bar;
    this.#history = history;
    draft.on("change", () => this.#follow(), signal);
    history.on("change", () => this.#refresh(), signal);
    this.#follow();
  }

  #follow() {
    const seq = this.#draft.read().reply_to;
    if (seq === this.#seq) return;
    this.#seq = seq;
    this.#bar.hidden = !seq;
    fill(this.#bar, icon("reply"), this.#cancel);
    if (!seq || this.#refresh()) return;
    api
      .get(`/chats/${this.#history.chatId}/messages/${seq}`)
      .then((original) => seq === this.#seq && this.#show(original), ignoreApiError);
  }

  /** False if the original is neither loaded nor known to be gone. */
  #refresh() {
    if (!this.#seq) return false;
    const original = this.#seq < this.#history.firstSeq ? null : this.#history.get(this.#seq);
    if (original !== undefined) this.#show(original);
    return original !== undefined;
  }

  /** @param {Message | null} original */
  #show(original) {
    const line =
      original?.kind === "text"
        ? quoteLine(original)
        : el("span", {}, gettext("The original message is gone."));
    if (line.textContent !== this.#bar.textContent)
      fill(this.#bar, icon("reply"), line, this.#cancel);
  }
}
