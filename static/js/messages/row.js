import { el, fill, icon } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { page } from "../page.js";
import { formatFull, formatTime } from "../time.js";
import { authorAvatar, authorName, excerpt, messageBody, permalink } from "./body.js";
import { addedBadges } from "./menu-items.js";

const action = (name, classes, attributes, ...children) =>
  el("button", { type: "button", class: classes, "data-action": name, ...attributes }, children);

/** A quoted message in one line. */
export function quoteLine(quoted) {
  return el(
    "span",
    { class: "truncate" },
    el("strong", {}, authorName(quoted)),
    " ",
    excerpt(quoted),
  );
}

function quote({ reply_to: quoted }) {
  if (!quoted) return null;
  if (quoted.gone)
    return el("div", { class: "quote tombstone" }, gettext("The original message is gone."));
  return action("jump", "quote", { "data-target": quoted.seq }, quoteLine(quoted));
}

function time(message) {
  const attributes = { class: "message-time", title: formatFull(message.sent_at) };
  if (!message.seq) return el("span", attributes, gettext("Sending…"));
  return el(
    "a",
    { ...attributes, href: permalink(message), tabindex: -1 },
    formatTime(message.sent_at),
  );
}

function heading(message) {
  const pinned =
    message.pinned && el("span", { class: "badge warning" }, icon("pin"), gettext("Pinned"));
  return el(
    "div",
    { class: "message-meta" },
    el("strong", { class: "message-author" }, authorName(message)),
    time(message),
    pinned,
    addedBadges(message),
  );
}

function reactions(message) {
  return Object.entries(message.reactions ?? {}).map(([emoji, usernames]) => {
    const attributes = {
      "data-emoji": emoji,
      "aria-pressed": usernames.includes(page.me.username),
      title: usernames.join(", "),
    };
    return action(
      "toggle-reaction",
      "reaction",
      attributes,
      el("span", { class: "emoji" }, emoji),
      " ",
      usernames.length,
    );
  });
}

function footer(message) {
  const count = message.reply_count;
  const parts = [
    ...reactions(message),
    count > 0 &&
      action(
        "thread",
        "reply-count",
        {},
        icon("thread"),
        interpolate(ngettext("%(count)s reply", "%(count)s replies", count), { count }),
      ),
    message.problem &&
      el(
        "span",
        { class: "hint" },
        interpolate(gettext("Not sent yet: %(reason)s"), { reason: message.problem }),
      ),
    message.problem &&
      action(
        "take-back",
        "link-button small",
        { "data-client-id": message.client_id },
        gettext("Take back"),
      ),
  ].filter(Boolean);
  return parts.length > 0 && el("div", { class: "message-footer" }, parts);
}

function content(message) {
  if (message.kind === "notice")
    return el("div", { class: "message-content" }, messageBody(message), time(message));
  const body = messageBody(message);
  if (message.edited_at && message.kind === "text") {
    const markdown = body.firstElementChild;
    const line = markdown.lastElementChild?.matches("p") ? markdown.lastElementChild : markdown;
    line.append(
      " ",
      el("span", { class: "edited", title: formatFull(message.edited_at) }, gettext("(edited)")),
    );
  }
  return el("div", { class: "message-content" }, body);
}

const mentionsMe = (message) =>
  message.author_id !== page.me.id &&
  Boolean(message.mentions_channel || message.mentions?.includes(page.me.id));

/**
 * One message in the timeline. The element lasts through changes, along with an open editor or
 * toolbar in it.
 */
export class MessageRow {
  #parts = el("div", { class: "message-parts" });
  element = el("article", { class: "message", tabindex: -1 }, this.#parts);
  #message = null;

  show(message, continued) {
    this.element.classList.toggle("continued", continued);
    const unchanged =
      message === this.#message || JSON.stringify(message) === JSON.stringify(this.#message);
    this.#message = message;
    if (!unchanged) this.#draw(message);
  }

  #draw(message) {
    const { element } = this;
    const hadFocus = this.#parts.contains(document.activeElement);
    if (message.seq) element.dataset.seq = message.seq;
    element.dataset.kind = message.kind;
    element.classList.toggle("pending", !message.seq);
    element.classList.toggle("mentions-me", mentionsMe(message));
    if (message.kind === "notice") fill(this.#parts, icon("info"), content(message));
    else
      fill(
        this.#parts,
        authorAvatar(message),
        heading(message),
        quote(message),
        content(message),
        footer(message),
      );
    if (hadFocus) element.focus({ preventScroll: true });
  }
}
