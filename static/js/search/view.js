import { el, fill, find, fromTemplate } from "../dom.js";
import { gettext } from "../i18n.js";
import { correctAddress, navigate } from "../router.js";
import { chats } from "../stores/chats.js";
import { Results } from "./results.js";
/** @import { Visit } from "../router.js" */

/** The query lives in the address, so that Back and bookmarks work. */
export class SearchView {
  element = fromTemplate("search-view");
  title = gettext("Search");
  #words = find(this.element, "[name=q]", "input");
  #scope = find(this.element, "[name=chat_id]", "select");
  #results = new Results(this.element);
  /** @type {string | null} The query whose results are shown. */
  #shown = null;

  constructor() {
    find(this.element, "form").addEventListener("submit", (event) => this.#submit(event));
    this.#scope.addEventListener("change", (event) => this.#submit(event));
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
    this.#scope.value = String(chat?.id ?? "");
    if (!this.element.contains(document.activeElement)) this.#words.focus({ preventScroll: true });
    this.#results.dropExpired();
    if (String(query) === this.#shown) return;
    this.#shown = String(query);
    find(this.element, "#search-help").hidden = Boolean(q);
    this.#results.show(q ? { q, chat_id: chat?.id } : null);
  }

  /** @param {Event} event */
  #submit(event) {
    event.preventDefault();
    const given = Object.entries({ q: this.#words.value, chat_id: this.#scope.value }).filter(
      ([, value]) => value,
    );
    this.#shown = null;
    navigate(given.length ? `/search?${new URLSearchParams(given)}` : "/search");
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
