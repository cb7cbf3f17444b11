import { el } from "../dom.js";
import { interpolate, ngettext } from "../i18n.js";
import { allMentions, needsReading } from "../stores/chats.js";

const LARGEST_SHOWN = 999;

/** @param {number} count */
export const shortCount = (count) => (count > LARGEST_SHOWN ? `${LARGEST_SHOWN}+` : String(count));

/**
 * Words for screen readers, beside something that only shows.
 * @param {string} text
 */
export const spoken = (text) => el("span", { class: "visually-hidden" }, `, ${text}`);

/** @param {string} kind @param {string} shown @param {string} words @param {number} count */
function badge(kind, shown, words, count) {
  return [
    el("span", { class: "badge count", "data-count": kind, "aria-hidden": true }, shown),
    spoken(interpolate(words, { count })),
  ];
}

/**
 * A muted chat still shows its mentions.
 * @param {Chat} chat
 */
export function countBadges(chat) {
  const [mentions, unread] = [allMentions(chat), chat.unread];
  return [
    mentions > 0 &&
      badge(
        "mentions",
        `@${shortCount(mentions)}`,
        ngettext("%(count)s mention", "%(count)s mentions", mentions),
        mentions,
      ),
    needsReading(chat) &&
      badge(
        "unread",
        shortCount(unread),
        ngettext("%(count)s unread message", "%(count)s unread messages", unread),
        unread,
      ),
  ];
}
