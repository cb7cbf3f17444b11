import { el, fill, find, fromTemplate } from "../dom.js";
import { gettext } from "../i18n.js";
import { correctAddress } from "../router.js";
import { chats } from "../stores/chats.js";
import { FilterCompletion } from "./completion.js";
import { Results } from "./results.js";
/** @import { Visit } from "../router.js" */

const TYPING_PAUSE_MS = 250;

/** The query lives in the address, so that Back and bookmarks work. */
export class SearchView {
  element = fromTemplate("search-view");
  title = gettext("Search");
  #words = find(this.element, "[name=q]", "input");
  #scope = find(this.element, "[name=chat_id]", "select");
  #order = find(this.element, "[name=order]", "select");
  #completion = new FilterCompletion(this.#words, find(this.element, "#search-completions"));
  #results = new Results(this.element);
  /** @type {string | null} The query whose results are shown. */
  #shown = null;
  /** Whether the address is of a query still being typed, which the next one replaces. */
  #isTyping = false;
  #pause = 0;

  constructor() {
    find(this.element, "form").addEventListener("submit", (event) => this.#submit(event));
    this.#scope.addEventListener("change", (event) => this.#submit(event));
    this.#order.addEventListener("change", (event) => this.#submit(event));
    this.#words.addEventListener("input", () => this.#typed());
  }

  /** @param {Visit} visit */
  show({ query, returning }) {
    if (!query.size && !returning && this.#shown) {
      query = new URLSearchParams(this.#shown);
      correctAddress(`/search?${query}`);
    }
    const q = query.get("q")?.trim() ?? "";
    const chat = chats.get(Number(query.get("chat_id")));
    this.#listChats();
    this.#words.value = q;
    this.#isTyping = false;
    this.#completion.offer();
    this.#order.value = query.get("order") === "best" ? "best" : "";
    this.#scope.value = String(chat?.id ?? "");
    if (!this.element.contains(document.activeElement)) this.#words.focus({ preventScroll: true });
    this.#results.dropExpired();
    this.#search(String(query));
  }

  /** @param {string} query As in the address. */
  #search(query) {
    if (query === this.#shown) return;
    this.#shown = query;
    const q = new URLSearchParams(query).get("q")?.trim() ?? "";
    const chat_id = Number(this.#scope.value) || undefined;
    find(this.element, "#search-help").hidden = Boolean(q);
    this.#results.show(q ? { q, chat_id, order: this.#order.value ? "best" : undefined } : null);
  }

  #typed() {
    clearTimeout(this.#pause);
    const pause = (this.#pause = setTimeout(async () => {
      const q = await finished;
      if (pause === this.#pause) this.#follow(q);
    }, TYPING_PAUSE_MS));
    const finished = this.#completion.offer();
  }

  /** @param {Event} event */
  #submit(event) {
    event.preventDefault();
    clearTimeout(this.#pause);
    this.#pause = 0;
    this.#shown = null;
    this.#follow();
    this.#isTyping = false;
  }

  /** Searches for what the fields say. One query is one step for Back, however it was typed. */
  #follow(q = this.#words.value) {
    if (!this.element.isConnected) return;
    const fields = { q, chat_id: this.#scope.value, order: this.#order.value };
    const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
    const address = query ? `/search?${query}` : "/search";
    const isNew = !this.#isTyping && address !== location.pathname + location.search;
    if (isNew) history.pushState(null, "");
    correctAddress(address);
    this.#isTyping ||= isNew;
    this.#search(query);
  }

  #listChats() {
    const byTitle = chats.all.sort((one, other) => one.title.localeCompare(other.title));
    /** @param {string} label @param {boolean} channels */
    const group = (label, channels) => {
      const listed = byTitle.filter(({ kind }) => (kind === "channel") === channels);
      const options = listed.map((chat) => el("option", { value: chat.id }, chat.title));
      return options.length > 0 && el("optgroup", { label }, options);
    };
    fill(
      this.#scope,
      this.#scope.options[0],
      group(gettext("Channels"), true),
      group(gettext("Direct messages"), false),
    );
  }
}
