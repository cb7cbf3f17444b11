import { api, ignoreApiError, messageOf } from "../api.js";
import { el, emptyState, fill, find, icon } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { live } from "../live.js";
import { chats } from "../stores/chats.js";
import { formatDateTime } from "../time.js";
import { Hits } from "./hits.js";

// One request looks at a bounded stretch of history, which may hold no hit at all.
const REQUESTS_UNASKED = 5;

/** @typedef {{q: string, chat_id?: number, order?: "best"}} Query */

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

/** @param {string} title @param {Schemas["Suggestion"][]} suggestions */
function offers(title, suggestions) {
  const links = suggestions.map(({ label, query }) => {
    const address = new URLSearchParams(location.search);
    address.set("q", query);
    return el("a", { class: "button", href: `/search?${address}` }, label);
  });
  return el("p", { class: "row wrap" }, title, links);
}

/** @param {Schemas["Delayed"]} entry */
function scheduledHit({ html, send_at, chat_id }) {
  const text = el("div", { class: "markdown" });
  text.innerHTML = html;
  const when = interpolate(gettext("Scheduled for %(time)s"), { time: formatDateTime(send_at) });
  const link = el("a", { href: "/scheduled" }, when);
  const where = el("span", { class: "muted truncate" }, chats.get(chat_id)?.title);
  const head = el("p", { class: "row small" }, icon("clock"), link, where);
  return el("li", { class: "card search-hit" }, head, text);
}

/** The hits of one query, and a line that says whether there may be more. */
export class Results {
  #list;
  #scheduled;
  #status;
  #more;
  #hits;
  /** @type {Query | null} */
  #query = null;
  /** @type {string | null} */
  #cursor = null;
  /** @type {AbortController | null} */
  #running = null;
  #hasFailed = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#list = find(root, "#search-results");
    this.#scheduled = find(root, "#search-scheduled");
    this.#status = find(root, "#search-status");
    this.#more = find(root, "#search-more");
    this.#hits = new Hits(this.#list, () => this.#running || this.#summarise());
    this.#more.addEventListener("click", () => this.#continue());
    live.on("state", (state) => {
      if (state === "online" && this.#hasFailed) this.#continue();
    });
  }

  /** @param {Query | null} query Null to show nothing. */
  show(query) {
    this.#running?.abort();
    this.#running = this.#cursor = null;
    this.#query = query;
    this.#more.hidden = true;
    // Otherwise the last hits stay until the next arrive, so that typing does not flicker.
    if (query) this.#continue();
    else this.#clear();
  }

  #clear() {
    this.#hits.clear();
    this.#list.hidden = fill(this.#scheduled).hidden = true;
    fill(this.#status);
  }

  dropExpired() {
    this.#hits.dropExpired();
  }

  async #continue() {
    if (this.#running || !this.#query) return;
    const { signal } = (this.#running = new AbortController());
    this.#hasFailed = false;
    fill(
      this.#status,
      el("p", { class: "row muted" }, el("span", { class: "spinner" }), gettext("Searching…")),
    );
    const [query, isFirst] = [this.#query, !this.#cursor];
    try {
      const { messages, scheduled, suggestions } = await this.#fetch(query, signal);
      if (isFirst) {
        this.#clear();
        fill(this.#scheduled, scheduled.map(scheduledHit)).hidden = !scheduled.length;
      }
      const rows = this.#hits.add(messages);
      if (document.activeElement === this.#more)
        rows[0]?.querySelector("a")?.focus({ preventScroll: true });
      this.#summarise();
      if (suggestions.length) fill(this.#status, offers(gettext("Whose messages?"), suggestions));
      else if (!this.#count && !this.#cursor) this.#suggest(query, signal).catch(ignoreApiError);
    } catch (error) {
      if (signal.aborted) return;
      this.#hasFailed = true;
      if (isFirst) this.#clear();
      fill(this.#status, el("p", { class: "alert error" }, icon("alert"), messageOf(error)));
    }
    if (!signal.aborted) this.#running = null;
  }

  /** @param {Query} query @param {AbortSignal} signal */
  async #fetch(query, signal) {
    for (let made = 1; ; made++) {
      const reply = await api.get(
        "/search",
        { ...query, cursor: this.#cursor ?? undefined },
        { signal },
      );
      this.#cursor = reply.cursor;
      const hasAny = reply.messages.length || reply.scheduled.length;
      if (hasAny || !reply.cursor || made === REQUESTS_UNASKED) return reply;
    }
  }

  /** @param {Query} query @param {AbortSignal} signal */
  async #suggest(query, signal) {
    const { q, chat_id } = query;
    const { suggestions } = await api.get("/search/suggestions", { q, chat_id }, { signal });
    if (suggestions.length && query === this.#query)
      this.#status.prepend(offers(gettext("Did you mean:"), suggestions));
  }

  get #count() {
    return this.#hits.count + this.#scheduled.children.length;
  }

  #summarise() {
    this.#list.hidden = !this.#hits.count;
    this.#more.hidden = !this.#cursor;
    fill(this.#status, summary(this.#count, !this.#cursor));
  }
}
