// Reads through the unread chats one after another. The space bar turns the pages.
import { api } from "../api.js";
import { delegate, el, fill, find, fromTemplate, within } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { messageBody, messageCard } from "../messages/body.js";
import { threadLink } from "../messages/footer.js";
import { permalink } from "../messages/links.js";
import { quoteLine } from "../messages/row.js";
import { chats, needsAttention } from "../stores/chats.js";
import { expiryOf } from "../stores/lifetime.js";
import { toastError } from "../toast.js";
import { markAllRead, showUndoIn } from "./all-read.js";
import { keepCurrent } from "./current.js";
import { placeLink, plainKey } from "./parts.js";

const PAGE_SIZE = 100;
// What stays in sight of the page before.
const OVERLAP = 0.15;

/** @param {Message} message */
function row(message) {
  const { chat_id, seq, kind, reply_to, thread_summary } = message;
  if (kind === "notice") return el("p", { class: "hint" }, message.text);
  return el(
    "div",
    { class: "unread-message" },
    reply_to && !reply_to.gone && el("div", { class: "quote" }, quoteLine(reply_to)),
    messageCard(message, null, messageBody),
    thread_summary && threadLink(chat_id, seq, thread_summary),
  );
}

export class AllUnreadView {
  element = fromTemplate("unread-view");
  title = gettext("All unread");
  #scroller = find(document, "#main");
  #card = find(this.element, ".inbox-card");
  /** @type {Set<number>} */
  #skipped = new Set();
  /** @type {{chat: Chat, after: number, lastSeq: number | null} | null} Fixed once it is shown. */
  #stretch = null;
  #marking = false;
  #refresh;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const { element } = this;
    this.#refresh = keepCurrent(() => this.#load(), find(element, ".inbox-problem"), signal);
    /** @param {string} action @param {() => unknown} handler */
    const on = (action, handler) => delegate("click", `[data-action=${action}]`, handler, element);
    on("read-on", () => this.#markRead());
    on("skip", () => this.#skip());
    on("read-all", markAllRead);
    document.addEventListener("keydown", (event) => this.#pressed(event), { signal });
    chats.on("change", () => this.#followChats(), signal);
  }

  show() {
    showUndoIn(this.element);
    this.element.focus({ preventScroll: true });
    this.#goTo(this.#waiting[0]);
  }

  /** Those with a mention first. */
  get #waiting() {
    return chats.all
      .filter((chat) => needsAttention(chat) && !this.#skipped.has(chat.id))
      .sort((one, other) => Math.sign(other.mentions) - Math.sign(one.mentions));
  }

  #followChats() {
    const waiting = this.#waiting;
    const chat = this.#stretch?.chat;
    if (!this.#marking && (chat ? !waiting.includes(chat) : waiting.length)) this.#goTo(waiting[0]);
    else this.#summarise();
  }

  /** @param {Chat | undefined} chat */
  #goTo(chat) {
    this.#stretch = chat ? { chat, after: chat.read_seq, lastSeq: null } : null;
    if (this.#card.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#card.hidden = true;
    this.#summarise();
    this.#refresh();
  }

  #summarise() {
    const count = this.#waiting.length;
    const left = ngettext("%(count)s chat to read.", "%(count)s chats to read.", count);
    find(this.element, ".page-header p").textContent = count
      ? interpolate(left, { count: formatNumber(count) })
      : "";
    find(this.element, ".nothing").hidden = count > 0;
    find(this.element, ".nothing p").hidden = !this.#skipped.size;
    find(this.element, "[data-action=read-all]").hidden = !count && !this.#skipped.size;
  }

  async #load() {
    const stretch = this.#stretch;
    if (!stretch) return { messages: [], expiresAt: Infinity };
    const { chat, after, lastSeq } = stretch;
    const page = await api.get(`/chats/${chat.id}/messages`, {
      view: "main",
      after,
      before: lastSeq === null ? null : lastSeq + 1,
      limit: PAGE_SIZE,
    });
    const { messages, has_newer, last_seq } = page;
    const [oldest] = messages;
    if (stretch === this.#stretch) {
      stretch.lastSeq ??= has_newer ? (messages.at(-1)?.seq ?? after) : last_seq;
      const link = permalink({ chat_id: chat.id, seq: oldest?.seq ?? last_seq });
      fill(find(this.#card, ".inbox-heading"), placeLink(chat.id, link));
      fill(find(this.#card, ".stack"), messages.filter(({ kind }) => kind !== "deleted").map(row));
      this.#card.hidden = false;
      if (lastSeq === null) this.#scroller.scrollTop = 0;
    }
    return { messages, expiresAt: Math.min(...messages.map((one) => expiryOf(one, page))) };
  }

  /** Up to the last message that was shown. What has come since is shown next. */
  async #markRead() {
    if (this.#marking || !this.#stretch?.lastSeq) return;
    const { chat, lastSeq } = this.#stretch;
    this.#marking = true;
    try {
      await api.post(`/chats/${chat.id}/read`, { seq: lastSeq });
      await chats.refresh(chat.id);
      this.#goTo(this.#waiting.includes(chat) ? chat : this.#waiting[0]);
    } catch (error) {
      toastError(error);
    } finally {
      this.#marking = false;
    }
  }

  #skip() {
    if (!this.#stretch || this.#marking) return;
    this.#skipped.add(this.#stretch.chat.id);
    this.#goTo(this.#waiting[0]);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const key = plainKey(event);
    if (key === "KeyS" && !event.repeat) this.#skip();
    if (key !== "Space" || within(event, "button, summary")) return;
    event.preventDefault();
    const scroller = this.#scroller;
    const end = find(this.#card, ".stack").getBoundingClientRect().bottom;
    if (end > scroller.getBoundingClientRect().bottom)
      scroller.scrollTop += scroller.clientHeight * (1 - OVERLAP);
    else if (!event.repeat) this.#markRead();
  }
}
