// The Scheduled page.
import { el, emptyState, fill, find, fromTemplate } from "../dom.js";
import { gettext } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { EntryList } from "./list.js";
import { SentList } from "./sent.js";
import { scheduled } from "./store.js";
import { zoneNote } from "./when.js";

/** @param {string} text */
const fold = (text) => text.toLowerCase().replaceAll("ё", "е");

export class ScheduledView {
  title = gettext("Scheduled");
  element = fromTemplate("scheduled-view");
  #words = find(this.element, "[name=words]", "input");
  #chat = find(this.element, "[name=chat]", "select");
  #failed = new EntryList(find(this.element, "#failed .card"), { namesChats: true });
  #upcoming = new EntryList(find(this.element, "#upcoming .card"), { namesChats: true });
  #sent = new SentList(find(this.element, "#sent"), (sent) =>
    this.#fits(sent.chat_id, sent.message),
  );

  constructor() {
    fill(find(this.element, "#zone-note"), zoneNote());
    find(this.element, ".scheduled-filter").addEventListener("input", () => {
      this.#showEntries();
      this.#sent.show();
    });
    scheduled.on("change", () => this.#showEntries());
    chats.on("change", () => this.#showEntries());
  }

  show() {
    this.#showEntries();
    this.#sent.reread();
  }

  /**
   * Whether it is in the chosen chat, and each typed word is in its text, a file's name or the
   * chat's.
   * @param {number} chatId
   * @param {{text: string, files: StoredFile[]} | null} message
   */
  #fits(chatId, message) {
    if (this.#chat.value && this.#chat.value !== String(chatId)) return false;
    const names = message?.files.map(({ name }) => name) ?? [];
    const text = fold([message?.text, `#${chats.get(chatId)?.title ?? ""}`, ...names].join(" "));
    const words = fold(this.#words.value).split(/\s+/);
    return words.every((word) => text.includes(word));
  }

  #showEntries() {
    if (!scheduled.loaded || !this.element.isConnected) return;
    this.#showChats();
    const entries = scheduled.entries.filter((entry) => this.#fits(entry.chat_id, entry));
    const failed = entries.filter(({ failure }) => failure);
    const upcoming = entries.filter(({ failure }) => !failure);
    find(this.element, "#failed").hidden = !failed.length;
    this.#failed.show(failed);
    this.#upcoming.show(upcoming);
    if (!upcoming.length) fill(find(this.element, "#upcoming .card"), this.#nothing());
  }

  #nothing() {
    if (scheduled.entries.some(({ failure }) => !failure))
      return emptyState(
        "search",
        gettext("Nothing matches"),
        gettext("Change or clear the filter."),
      );
    const advice = gettext(
      "Write a message in any chat, then use the arrow beside Send to choose when it goes.",
    );
    return emptyState("clock", gettext("Nothing is scheduled"), advice);
  }

  /** Those that have scheduled messages, and the chosen one. */
  #showChats() {
    const chosen = this.#chat.value;
    const ids = new Set([Number(chosen), ...scheduled.entries.map(({ chat_id }) => chat_id)]);
    const options = [...ids]
      .flatMap((id) => chats.get(id) ?? [])
      .sort((one, other) => one.title.localeCompare(other.title))
      .map(({ id, title }) => el("option", { value: id, selected: String(id) === chosen }, title));
    const [all, ...shown] = this.#chat.options;
    /** @param {HTMLOptionElement[]} some */
    const listed = (some) => some.map(({ value, text }) => value + text).join();
    // Replacing them would close the list while somebody chooses from it.
    if (listed(options) !== listed(shown)) fill(this.#chat, all, options);
  }
}
