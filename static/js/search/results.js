import { api } from "../api.js";
import { chatSymbol } from "../chat/identity.js";
import { el, emptyState, fill, icon } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { live } from "../live.js";
import { messageCard, permalink } from "../messages/body.js";
import { chats } from "../sidebar/chats.js";

// One request looks at a bounded stretch of history, which may hold no hit at all.
const REQUESTS_UNASKED = 5;

function hit(message) {
  const chat = chats.get(message.chat_id);
  const where = chat && [
    chatSymbol({ ...chat, peer: chat.peer && { ...chat.peer, online: false } }, "small"),
    el("span", { class: "truncate" }, chat.title),
  ];
  const place = el(
    "a",
    { class: "hit-place", href: permalink(message), title: gettext("Show in the chat") },
    where,
    icon("arrow-right"),
  );
  return el(
    "li",
    { class: "card search-hit", "data-chat": message.chat_id, "data-seq": message.seq },
    messageCard(message, place),
  );
}

/** The hits of one query, and a line that says whether there may be more. */
export class Results {
  #list;
  #status;
  #more;
  #query = null;
  #cursor = null;
  #running = null;

  constructor(list, status, more) {
    [this.#list, this.#status, this.#more] = [list, status, more];
    more.addEventListener("click", () => this.#continue());
    live.on(
      "message_changed",
      ({ chat_id, message }) =>
        message.kind === "deleted" && this.#drop(chat_id, (seq) => seq === message.seq),
    );
    live.on("trimmed", ({ chat_id, first_seq }) => this.#drop(chat_id, (seq) => seq < first_seq));
    live.on("left", ({ chat_id }) => this.#drop(chat_id, () => true));
  }

  /** `query` is `{q, chat_id}`, or null to show nothing. */
  show(query) {
    this.#running?.abort();
    this.#running = this.#cursor = null;
    this.#query = query;
    fill(this.#list).hidden = this.#more.hidden = true;
    fill(this.#status);
    if (query) this.#continue();
  }

  async #continue() {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    fill(
      this.#status,
      el("p", { class: "row muted" }, el("span", { class: "spinner" }), gettext("Searching…")),
    );
    try {
      const rows = (await this.#fetch(signal)).map(hit);
      this.#list.append(...rows);
      if (document.activeElement === this.#more)
        rows[0]?.querySelector("a").focus({ preventScroll: true });
      this.#summarise();
    } catch (error) {
      if (!signal.aborted)
        fill(this.#status, el("p", { class: "alert error" }, icon("alert"), error.message));
    }
    if (!signal.aborted) this.#running = null;
  }

  async #fetch(signal) {
    for (let made = 1; ; made++) {
      const { messages, cursor } = await api.get(
        "/search",
        { ...this.#query, cursor: this.#cursor },
        { signal },
      );
      this.#cursor = cursor;
      if (messages.length || !cursor || made === REQUESTS_UNASKED) return messages;
    }
  }

  #summarise() {
    const found = this.#list.children.length;
    const line = (text) =>
      el("p", { class: "muted" }, interpolate(text, { count: formatNumber(found) }));
    this.#list.hidden = !found;
    this.#more.hidden = !this.#cursor;
    if (this.#cursor)
      fill(
        this.#status,
        line(
          ngettext(
            "%(count)s message so far. Older history has not been searched yet.",
            "%(count)s messages so far. Older history has not been searched yet.",
            found,
          ),
        ),
      );
    else if (found)
      fill(
        this.#status,
        line(
          ngettext(
            "%(count)s message found. Everything has been searched.",
            "%(count)s messages found. Everything has been searched.",
            found,
          ),
        ),
      );
    else
      fill(
        this.#status,
        emptyState(
          "search",
          gettext("Nothing found"),
          gettext("Everything has been searched. Try fewer or shorter words."),
        ),
      );
  }

  #drop(chatId, isGone) {
    const gone = [...this.#list.querySelectorAll(`[data-chat="${chatId}"]`)].filter((row) =>
      isGone(Number(row.dataset.seq)),
    );
    for (const row of gone) row.remove();
    if (gone.length && !this.#running) this.#summarise();
  }
}
