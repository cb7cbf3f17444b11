import { el, fill, find } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { messageBody } from "../messages/body.js";
import { excerpt } from "../messages/excerpt.js";
import { chats } from "../stores/chats.js";
import { dueInWords, isAnswered } from "./conditions.js";
import { remindedOf, scheduled } from "./store.js";
import { troubleWith } from "./trouble.js";
/** @import { OpenComposer } from "../chat/features.js" */
/** @import { EntryList } from "./list.js" */
/** @import { Entry } from "./store.js" */

/** @param {Entry} entry */
const about = (entry) =>
  remindedOf(entry)
    ? entry.author_name
    : excerpt({ ...entry, text: messageBody({ html: entry.html }).textContent.trim() });

/** The user's own scheduled messages in a chat or a thread, folded above the composer. */
export class Strip {
  #details;
  #composer;
  /** @type {EntryList | undefined} */
  #list;

  /** @param {OpenComposer} composer */
  constructor(composer) {
    this.#composer = composer;
    this.#details = find(composer.root, ".scheduled-here", "details");
    this.#details.addEventListener("toggle", () => this.#showList());
    scheduled.on("change", () => this.#show(), composer.signal);
    chats.watch(composer.chat, () => this.#showList(), composer.signal);
    this.#show();
  }

  get #entries() {
    const { chat, draft } = this.#composer;
    return scheduled
      .inChat(chat.id)
      .filter(({ thread }) => !draft.thread || thread === draft.thread);
  }

  #show() {
    const entries = this.#entries;
    const count = entries.length;
    const total = ngettext("%(count)s scheduled message", "%(count)s scheduled messages", count);
    const trouble = troubleWith(entries);
    const answered = entries.filter(isAnswered).length || null;
    const next = entries.find(({ status, warning }) => status === "pending" && !warning);
    this.#details.hidden = !count;
    fill(
      find(this.#details, "summary .grow"),
      el("strong", {}, interpolate(total, { count })),
      trouble && [" · ", el("span", { class: "danger-text" }, trouble)],
      answered && ` · ${interpolate(gettext("%(answered)s stopped by an answer"), { answered })}`,
      next && ` · ${dueInWords(next)} · ${about(next)}`,
    );
    return this.#showList();
  }

  async #showList() {
    if (!this.#details.open) return;
    const { EntryList } = await import("./list.js");
    const { signal } = this.#composer;
    this.#list ??= new EntryList(find(this.#details, ":scope > div"), {
      namesChats: false,
      signal,
    });
    this.#list.show(this.#entries);
  }
}
