import { kindBadge } from "../chat/identity.js";
import { el, fill, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { page } from "../page.js";
import { personName, profileButton } from "../person.js";
import { mentionsMe } from "../stores/chat-events.js";
import { formatFull, formatTime } from "../time.js";
import { authorAvatar, authorOf, messageBody } from "./body.js";
import { excerpt } from "./excerpt.js";
import { actionButton, footer } from "./footer.js";
import { keptMark } from "./kept-mark.js";
import { permalink, threadUrl } from "./links.js";
import { messageBadges } from "./menu-items.js";
import { showLocalTimes } from "./notice-times.js";
import { senderBadges } from "./sender-badges.js";

/** @typedef {Message & {client_id?: string, delay?: string}} Shown With seq 0 it is in the outbox. */

/**
 * A quoted message in one line.
 * @param {Message | Schemas["Quote"]} quoted
 */
export function quoteLine(quoted) {
  const badge = kindBadge(authorOf(quoted));
  const name = [personName(authorOf(quoted)), badge && [" ", badge]];
  return el("span", { class: "truncate" }, name, " ", excerpt(quoted));
}

/** @param {Shown} message */
function quote({ reply_to: quoted }) {
  if (!quoted) return null;
  if (quoted.gone)
    return el("div", { class: "quote tombstone" }, gettext("The original message is gone."));
  return actionButton("jump", { class: "quote", "data-target": quoted.seq }, quoteLine(quoted));
}

/** @param {Shown} message */
function time(message) {
  const attributes = { class: "message-time", title: formatFull(message.sent_at) };
  if (!message.seq) return el("span", attributes, gettext("Sending…"));
  return el(
    "a",
    { ...attributes, href: permalink(message), tabindex: -1 },
    formatTime(message.sent_at),
  );
}

/** @param {Shown} message */
function heading(message) {
  return el(
    "div",
    { class: "message-meta" },
    profileButton(authorOf(message), "message-author", { tabindex: -1 }),
    message.seq > 0 ? senderBadges(message) : kindBadge(authorOf(message)),
    time(message),
    message.pinned && el("span", { class: "badge warning" }, icon("pin"), gettext("Pinned")),
    keptMark(message),
    message.seq > 0 && messageBadges.map((provider) => provider(message)),
  );
}

/**
 * Says that a reply is in the other place too.
 * @param {Shown} message
 * @param {boolean} inThread
 */
function otherPlace({ chat_id, thread, also_to_chat }, inThread) {
  if (!thread || !also_to_chat) return null;
  if (inThread) return el("div", { class: "other-place" }, gettext("Also sent to the chat"));
  const href = threadUrl(chat_id, thread);
  return el("a", { class: "other-place", href }, icon("thread"), gettext("Replied in a thread"));
}

/** @param {Shown} message */
function content(message) {
  const body = messageBody(message);
  const text = body.firstElementChild;
  if (message.kind === "notice") showLocalTimes(body);
  if (message.edited_at && message.kind === "text") {
    const line = text?.lastElementChild?.matches("p") ? text.lastElementChild : text;
    line?.append(
      " ",
      el("span", { class: "edited", title: formatFull(message.edited_at) }, gettext("(edited)")),
    );
  }
  return el("div", { class: "message-content" }, body, message.kind === "notice" && time(message));
}

/**
 * One message in a timeline. The element lasts through changes, along with an open editor or
 * toolbar in it.
 */
export class MessageRow {
  #parts = el("div", { class: "message-parts" });
  element = el("article", { class: "message", tabindex: -1 }, this.#parts);
  /** @type {Shown | null} */
  #message = null;
  #thread;

  /** @param {number | null} thread The one that its timeline shows, if any. */
  constructor(thread) {
    this.#thread = thread;
  }

  /** @param {Shown} message @param {boolean} continued */
  show(message, continued) {
    this.element.classList.toggle("continued", continued);
    const before = this.#message;
    this.#message = message;
    if (message === before || (before && JSON.stringify(message) === JSON.stringify(before)))
      return;
    this.#draw(message);
  }

  /** @param {Shown} message */
  #draw(message) {
    const { element } = this;
    const hadFocus = this.#parts.contains(document.activeElement);
    const inThread = this.#thread !== null;
    if (message.seq) element.dataset.seq = String(message.seq);
    element.dataset.kind = message.kind;
    element.classList.toggle("pending", !message.seq);
    element.classList.toggle("thread-root", message.seq === this.#thread);
    element.classList.toggle(
      "mentions-me",
      message.author_id !== page.me.id && mentionsMe(message),
    );
    if (message.kind === "notice") fill(this.#parts, icon("info"), content(message));
    else
      fill(
        this.#parts,
        authorAvatar(message),
        heading(message),
        otherPlace(message, inThread),
        quote(message),
        content(message),
        footer(message, inThread),
      );
    if (hadFocus) element.focus({ preventScroll: true });
  }
}
