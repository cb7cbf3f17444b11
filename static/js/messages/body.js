import { kindBadge } from "../chat/identity.js";
import { el, icon } from "../dom.js";
import { formatBytes, gettext, interpolate } from "../i18n.js";
import { avatar, profileButton } from "../person.js";
import { chats } from "../stores/chats.js";
import { formatDateTime, formatFull } from "../time.js";
import { keptMark } from "./kept-mark.js";
import { showRealHost } from "./link-labels.js";
import { permalink } from "./links.js";
import { bodyFeatures } from "./menu-items.js";
import { senderBadges } from "./sender-badges.js";

const THUMBNAIL = { width: 360, height: 260 };
const LONG = { characters: 1500, lines: 25 };

/**
 * @typedef {Partial<Pick<Message, "author" | "author_id" | "author_name" | "author_avatar" | "author_is_bot" | "author_is_guest">>} Authored
 * @typedef {Partial<Pick<Message, "kind" | "text" | "html" | "files" | "forwarded">>} Body
 */

/** @param {Authored} message */
export const authorName = (message) =>
  message.author_name || message.author || gettext("Deleted account");

/** @param {Authored} message */
export const authorOf = (message) => ({
  id: message.author_id ?? null,
  name: authorName(message),
  avatar: message.author_avatar,
  is_bot: Boolean(message.author_is_bot),
  guest: Boolean(message.author_is_guest),
});

/** @param {Authored} message */
export const authorAvatar = (message) => avatar(authorOf(message));

/**
 * The size is fixed before the image loads, so that loading it moves nothing.
 * @param {StoredFile} file
 */
function thumbnail(file) {
  const sides = [file.width ?? 0, file.height ?? 0];
  const scale = Math.min(1, THUMBNAIL.width / sides[0], THUMBNAIL.height / sides[1]);
  const [width, height] = sides.map((side) => Math.max(32, Math.round(side * scale)));
  const image = el("img", {
    src: file.thumbnail_url,
    alt: file.name,
    width,
    height,
    loading: "lazy",
  });
  image.style.aspectRatio = `${width} / ${height}`;
  return el("a", { class: "thumbnail", href: file.url, target: "_blank" }, image);
}

/** @param {StoredFile} file */
function download(file) {
  const label = el(
    "span",
    { class: "grow" },
    el("strong", { class: "file-name" }, file.name),
    el("span", { class: "hint" }, formatBytes(file.size)),
  );
  return el("a", { class: "file", href: file.url, download: file.name }, icon("file"), label);
}

/** @param {Body} message */
function text(message) {
  if (message.kind === "deleted")
    return el("p", { class: "tombstone" }, gettext("This message was deleted."));
  if (!message.html) return el("div", { class: "markdown plain", dir: "auto" }, message.text);
  const markdown = el("div", { class: "markdown", dir: "auto" });
  markdown.innerHTML = message.html; // Sanitised by the server.
  for (const link of markdown.querySelectorAll("a")) {
    if (link.origin === location.origin) link.removeAttribute("target");
    showRealHost(link);
  }
  for (const mention of markdown.querySelectorAll(".mention[data-user-id]:not(a *)"))
    Object.assign(mention, { role: "button", tabIndex: 0, ariaHasPopup: "dialog" });
  return markdown;
}

/**
 * A message's text and files. Without `html` the text is shown as typed.
 * @param {Body} message
 */
export function messageBody(message) {
  const files = (message.files ?? []).map((file) =>
    file.thumbnail_url ? thumbnail(file) : download(file),
  );
  const body = el(
    "div",
    { class: "message-body" },
    text(message),
    files.length > 0 && el("div", { class: "files" }, files),
    message.forwarded && forwarded(message.forwarded),
  );
  if ("seq" in message && "extra" in message)
    for (const feature of bodyFeatures) feature(/** @type {Message} */ (message), body);
  return body;
}

/** @param {Schemas["Forwarded"]} original @returns {HTMLElement} */
function forwarded(original) {
  if (original.gone)
    return el("div", { class: "forwarded tombstone" }, gettext("The original message is gone."));
  const from = interpolate(gettext("Forwarded from %(name)s"), { name: authorName(original) });
  const href = chats.get(original.chat_id) && permalink(original);
  const sent = el(href ? "a" : "span", { href }, formatDateTime(original.sent_at ?? ""));
  const badge = kindBadge(authorOf(original));
  const source = el("div", { class: "hint" }, from, badge && [" ", badge], " · ", sent);
  return el("div", { class: "forwarded" }, source, messageBody(original));
}

/**
 * A long text scrolls in a box of its own, or it would bury the rest of its list.
 * @param {Body} message
 */
export function boxedBody(message) {
  const body = messageBody(message);
  for (const part of body.querySelectorAll(".markdown")) {
    const shown = part.textContent ?? "";
    if (shown.length <= LONG.characters && shown.split("\n").length <= LONG.lines) continue;
    part.classList.add("boxed");
    part.setAttribute("tabindex", "0");
  }
  return body;
}

/**
 * A message outside the timeline: author, a time that links to its place, `extra` nodes beside it,
 * and the body.
 * @param {Message} message
 * @param {Content} [extra]
 * @param {(message: Message) => HTMLElement} [body]
 */
export function messageCard(message, extra = null, body = boxedBody) {
  const time = el(
    "a",
    { class: "message-time", href: permalink(message), title: formatFull(message.sent_at) },
    formatDateTime(message.sent_at),
  );
  const name = [profileButton(authorOf(message)), senderBadges(message)];
  const meta = el("div", { class: "message-meta" }, name, time, keptMark(message), extra);
  return el(
    "article",
    { class: "message-card" },
    authorAvatar(message),
    el("div", { class: "grow" }, meta, body(message)),
  );
}
