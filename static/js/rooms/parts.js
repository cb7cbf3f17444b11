import { api } from "../api.js";
import { chatSymbol } from "../chat/identity.js";
import { el, icon } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { page } from "../page.js";
import { chatUrl } from "../stores/chats.js";
import { openChat } from "./open.js";

/**
 * As large as an avatar, for every kind of chat.
 * @param {Parameters<typeof chatSymbol>[0] & {id: number}} chat
 */
export const largeSymbol = (chat) =>
  chat.peer ? chatSymbol(chat) : el("span", { class: "symbol" }, chatSymbol(chat));

/** @param {Content} first @param {Content[]} details */
export const twoLines = (first, ...details) =>
  el(
    "div",
    { class: "two-lines" },
    first,
    el("span", { class: "hint" }, details.filter(Boolean).join(" · ")),
  );

/** @param {string} iconName @param {string} label @param {() => unknown} onclick */
export const button = (iconName, label, onclick, classes = "") =>
  el("button", { type: "button", class: `button ${classes}`, onclick }, icon(iconName), label);

/** @param {number} count */
export const memberCount = (count) =>
  interpolate(ngettext("%(count)s member", "%(count)s members", count), {
    count: formatNumber(count),
  });

/** @param {Schemas["PublicChannel"]} channel @param {(error: unknown) => unknown} onError */
export function channelRow(channel, onError) {
  const join = () =>
    api
      .post(`/chats/${channel.id}/members`, { username: page.me.username })
      .then(() => openChat(channel), onError);
  const label = interpolate(gettext("Join %(title)s"), channel);
  const end = channel.joined
    ? el("span", { class: "badge success" }, gettext("Joined"))
    : el(
        "button",
        { type: "button", class: "button small", "aria-label": label, onclick: join },
        gettext("Join"),
      );
  return el(
    "li",
    {},
    largeSymbol(channel),
    twoLines(
      el("a", { href: chatUrl(channel) }, channel.title),
      memberCount(channel.members),
      channel.topic,
    ),
    end,
  );
}
