// What is under a message in a timeline: reactions, its thread, its quotes, or why it waits.
import { el, icon } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { page } from "../page.js";
import { avatar } from "../person.js";
import { formatDateTime } from "../time.js";
import { threadUrl } from "./links.js";
import { threadSigns } from "./thread-signs.js";
/** @import { Attribute } from "../dom.js" */
/** @import { Shown } from "./row.js" */

/**
 * A button that the conversation around it answers to.
 * @param {string} name
 * @param {Record<string, Attribute>} attributes
 * @param {Content[]} children
 */
export const actionButton = (name, attributes, ...children) =>
  el("button", { type: "button", "data-action": name, ...attributes }, children);

/** @param {number} count */
const replies = (count) =>
  interpolate(ngettext("%(count)s reply", "%(count)s replies", count), {
    count: formatNumber(count),
  });

/** @param {[string, string[]]} reaction */
function reactionButton([emoji, usernames]) {
  const attributes = {
    class: "reaction",
    "data-emoji": emoji,
    "aria-pressed": usernames.includes(page.me.username),
    title: usernames.join(", "),
  };
  return actionButton(
    "toggle-reaction",
    attributes,
    el("span", { class: "emoji" }, emoji),
    " ",
    usernames.length,
  );
}

/**
 * Who has replied in a thread, and when last.
 * @param {number} chatId
 * @param {number} root
 * @param {NonNullable<Message["thread_summary"]>} summary
 */
export function threadLink(chatId, root, { count, last_at, people }) {
  const names = people.map(({ name }) => name).join(", ");
  return el(
    "a",
    { class: "thread-link", href: threadUrl(chatId, root), title: names },
    el(
      "span",
      { class: "thread-people" },
      people.map((person) => avatar(person, "small")),
    ),
    el("strong", {}, replies(count)),
    threadSigns(chatId, root),
    el("span", { class: "visually-hidden" }, ` ${names} `),
    el("span", { class: "truncate" }, formatDateTime(last_at)),
  );
}

/** @param {Message} message */
function requestToKeep({ author_id }) {
  const isMine = author_id === page.me.id;
  const text = isMine
    ? gettext("May this be kept after the rest disappears?")
    : gettext("You have asked its author to keep this.");
  const small = { class: "button small" };
  return [
    el("span", { class: "hint" }, text),
    isMine && actionButton("keep", small, gettext("Keep")),
    actionButton("stop-keeping", small, isMine ? gettext("Decline") : gettext("Withdraw")),
  ];
}

/** @param {Shown} message @param {boolean} inThread */
export function footer(message, inThread) {
  const { thread_summary: summary, reply_count: quotes, delay } = message;
  const parts = [
    ...Object.entries(message.reactions).map(reactionButton),
    !inThread && summary && threadLink(message.chat_id, message.seq, summary),
    quotes > 0 && actionButton("quotes", { class: "reply-count" }, icon("reply"), replies(quotes)),
    message.keep_asked && requestToKeep(message),
    delay && el("span", { class: "hint" }, delay),
    delay &&
      actionButton(
        "take-back",
        { class: "link-button small", "data-client-id": message.client_id },
        gettext("Take back"),
      ),
  ].filter(Boolean);
  return parts.length > 0 && el("div", { class: "message-footer" }, parts);
}
