// The home page: what is waiting for this person, newest first.
import { api } from "../api.js";
import { delegate, find, fromTemplate } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { router } from "../router.js";
import { mentionsMe } from "../stores/chat-events.js";
import { chats, needsReading } from "../stores/chats.js";
import { outbox } from "../stores/outbox.js";
import { markAllRead, showUndoIn } from "./all-read.js";
import { Card } from "./card.js";
import { keepCurrent, timeOrNever } from "./current.js";
import { plainKey } from "./parts.js";
import { showStartingPoints } from "./starting-points.js";
/** @import { Item } from "./card.js" */

/**
 * A thread is one card, and so is a direct chat. A reminder or a mention in a channel has its own.
 * @param {Item} item
 */
function cardOf({ kind, chat_id, seq, thread }) {
  if (kind === "reminder") return `reminder ${chat_id} ${seq}`;
  if (thread) return `thread ${chat_id} ${thread}`;
  return chats.get(chat_id)?.kind === "channel" ? `mention ${chat_id} ${seq}` : `chat ${chat_id}`;
}

/** @param {number} waiting @param {boolean} more */
function summary(waiting, more) {
  const unread = chats.all.filter(needsReading).length;
  /** @param {string} text @param {number} count */
  const counted = (text, count) => interpolate(text, { count: formatNumber(count) });
  if (more) return gettext("These are the newest. More will show as you deal with them.");
  if (waiting)
    return counted(
      ngettext(
        "%(count)s message is waiting for you.",
        "%(count)s messages are waiting for you.",
        waiting,
      ),
      waiting,
    );
  if (unread)
    return counted(
      ngettext(
        "Nothing is waiting for you. %(count)s chat has unread messages.",
        "Nothing is waiting for you. %(count)s chats have unread messages.",
        unread,
      ),
      unread,
    );
  return chats.all.length
    ? gettext("You are all caught up.")
    : gettext("You are in no chat yet. Here is how to begin.");
}

export class InboxView {
  element = fromTemplate("inbox-view");
  title = gettext("Inbox");
  #list = find(this.element, ".inbox-list");
  /** @type {Map<string, Card>} */
  #cards = new Map();
  /** @type {Schemas["Inbox"] | null} */
  #inbox = null;
  #refresh = keepCurrent(() => this.#load(), find(this.element, ".inbox-problem"));
  #showStartingPoints = showStartingPoints(this.element);

  constructor() {
    const { element } = this;
    const refresh = () => element.isConnected && this.#refresh();
    for (const type of /** @type {const} */ (["message", "message_changed"]))
      live.on(type, ({ message, chat_id }) => {
        if (mentionsMe(message) || chats.get(chat_id)?.kind !== "channel") refresh();
      });
    live.on("read", ({ user_id }) => user_id === page.me.id && refresh());
    live.on("unread_changed", refresh);
    live.on("chat_changed", refresh);
    chats.on("change", () => element.isConnected && this.#draw());
    outbox.on("change", () => element.isConnected && this.#draw());
    router.on("change", () => element.isConnected || this.#leave());
    delegate("click", "[data-action=read-all]", markAllRead, element);
    document.addEventListener("keydown", (event) => element.isConnected && this.#pressed(event));
  }

  show() {
    showUndoIn(this.element);
    this.#showStartingPoints();
    this.#refresh();
  }

  #leave() {
    for (const card of this.#cards.values()) card.leave();
  }

  async #load() {
    const { items, expires_at } = (this.#inbox = await api.get("/inbox"));
    this.#draw();
    if (this.element.isConnected) for (const card of this.#cards.values()) card.offerDraft();
    const messages = items.flatMap(({ message, root }) => (root ? [message, root] : [message]));
    return { messages, expiresAt: timeOrNever(expires_at) };
  }

  /** A card keeps its place, so that nothing moves from under a click or a reply being written. */
  #draw() {
    if (!this.#inbox) return;
    const { items, more } = this.#inbox;
    /** @type {Map<string, Item[]>} */
    const groups = new Map();
    for (const item of items) groups.set(cardOf(item), [item, ...(groups.get(cardOf(item)) ?? [])]);

    for (const [key, card] of this.#cards) {
      if (groups.has(key)) continue;
      if (card.isBeingAnswered) card.show([]);
      else this.#remove(key, card);
    }
    for (const [key, own] of [...groups].reverse()) {
      const card = this.#cards.get(key) ?? new Card(() => this.#draw());
      if (!this.#cards.has(key)) this.#list.prepend(card.element);
      this.#cards.set(key, card);
      card.show(own);
    }
    this.#list.hidden = !this.#cards.size;
    find(this.element, ".inbox-keys").hidden = !this.#cards.size;
    find(this.element, "#home-summary").textContent = summary(items.length, more);
    find(this.element, "[data-action=read-all]").hidden = !chats.all.some(
      (chat) => chat.unread || chat.unread_threads,
    );
  }

  /** @param {string} key @param {Card} card */
  #remove(key, card) {
    const { element } = card;
    const next = element.nextElementSibling ?? element.previousElementSibling ?? this.element;
    if (element.contains(document.activeElement) && next instanceof HTMLElement) next.focus();
    card.leave();
    element.remove();
    this.#cards.delete(key);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const card = [...this.#cards.values()].find((one) =>
      one.element.contains(document.activeElement),
    );
    /** @param {Element | null | undefined} next */
    const focus = (next) => next instanceof HTMLElement && next.focus();
    /** @type {Record<string, () => unknown>} */
    const keys = card
      ? {
          KeyJ: () => focus(card.element.nextElementSibling),
          KeyK: () => focus(card.element.previousElementSibling),
          KeyR: () => card.answer(),
          KeyD: () => event.repeat || card.finish(),
          KeyO: () => card.element.querySelector("a")?.click(),
        }
      : { KeyJ: () => focus(this.#list.firstElementChild) };
    const run = keys[plainKey(event)];
    if (!run) return;
    event.preventDefault();
    run();
  }
}
