import { api, messageOf } from "../api.js";
import { el, emptyState, fill, find, icon } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { Hits } from "./hits.js";

// One request looks at a bounded stretch of history, which may hold no hit at all.
const REQUESTS_UNASKED = 5;

/** @typedef {{q: string, chat_id?: number}} Query */

/** @param {number} found @param {boolean} finished */
function summary(found, finished) {
  if (finished && !found)
    return emptyState(
      "search",
      gettext("Nothing found"),
      gettext("Everything has been searched. Try fewer or shorter words."),
    );
  const text = finished
    ? ngettext(
        "%(count)s message found. Everything has been searched.",
        "%(count)s messages found. Everything has been searched.",
        found,
      )
    : ngettext(
        "%(count)s message so far. Older history has not been searched yet.",
        "%(count)s messages so far. Older history has not been searched yet.",
        found,
      );
  return el("p", { class: "muted" }, interpolate(text, { count: formatNumber(found) }));
}

/** The hits of one query, and a line that says whether there may be more. */
export class Results {
  #list;
  #status;
  #more;
  #hits;
  /** @type {Query | null} */
  #query = null;
  /** @type {string | null} */
  #cursor = null;
  /** @type {AbortController | null} */
  #running = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#list = find(root, "#search-results");
    this.#status = find(root, "#search-status");
    this.#more = find(root, "#search-more");
    this.#hits = new Hits(this.#list, () => this.#running || this.#summarise());
    this.#more.addEventListener("click", () => this.#continue());
  }

  /** @param {Query | null} query Null to show nothing. */
  show(query) {
    this.#running?.abort();
    this.#running = this.#cursor = null;
    this.#query = query;
    this.#hits.clear();
    this.#list.hidden = this.#more.hidden = true;
    fill(this.#status);
    this.#continue();
  }

  dropExpired() {
    this.#hits.dropExpired();
  }

  async #continue() {
    if (this.#running || !this.#query) return;
    const { signal } = (this.#running = new AbortController());
    fill(
      this.#status,
      el("p", { class: "row muted" }, el("span", { class: "spinner" }), gettext("Searching…")),
    );
    try {
      const rows = this.#hits.add(await this.#fetch(this.#query, signal));
      if (document.activeElement === this.#more)
        rows[0]?.querySelector("a")?.focus({ preventScroll: true });
      this.#summarise();
    } catch (error) {
      if (!signal.aborted)
        fill(this.#status, el("p", { class: "alert error" }, icon("alert"), messageOf(error)));
    }
    if (!signal.aborted) this.#running = null;
  }

  /** @param {Query} query @param {AbortSignal} signal */
  async #fetch(query, signal) {
    for (let made = 1; ; made++) {
      const { messages, cursor } = await api.get(
        "/search",
        { ...query, cursor: this.#cursor ?? undefined },
        { signal },
      );
      this.#cursor = cursor;
      if (messages.length || !cursor || made === REQUESTS_UNASKED) return messages;
    }
  }

  #summarise() {
    this.#list.hidden = !this.#hits.count;
    this.#more.hidden = !this.#cursor;
    fill(this.#status, summary(this.#hits.count, !this.#cursor));
  }
}
