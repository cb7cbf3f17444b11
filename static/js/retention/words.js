// Sentences about a rule. The server words its parts.
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { formatDateTime } from "../time.js";

/** @typedef {Schemas["RuleView"] & {effective_at?: string | null}} DatedRule */

/** @param {string} text @param {number} count */
export const withNumber = (text, count) => interpolate(text, { number: formatNumber(count) });

/** @param {DatedRule & {automatic?: boolean}} rule */
export function ruleInWords({ summary, reason, unattended, automatic, effective_at: from }) {
  const values = { keeps: summary, reason, when: from && formatDateTime(from) };
  if (!unattended) {
    const text = from
      ? gettext("Starting %(when)s, this chat %(keeps)s, because %(reason)s.")
      : gettext("This chat %(keeps)s, because %(reason)s.");
    return interpolate(text, values);
  }
  if (from) {
    const text = gettext(
      "Starting %(when)s, once an administrator prunes, this chat %(keeps)s, because %(reason)s.",
    );
    return interpolate(text, values);
  }
  const byHand = gettext("Once an administrator prunes, it %(keeps)s, because %(reason)s.");
  const byItself = automatic
    ? gettext("Hourly pruning has not begun in this chat yet, so it %(keeps)s.")
    : gettext("This site does not prune by itself, so this chat %(keeps)s.");
  return `${interpolate(byItself, { keeps: unattended.summary })} ${interpolate(byHand, values)}`;
}

/** @param {number} count */
export function costInWords(count) {
  if (!count) return gettext("This change removes nothing.");
  const text = ngettext(
    "This change removes %(number)s message.",
    "This change removes %(number)s messages.",
    count,
  );
  return withNumber(text, count);
}

/** @param {number} count */
export function dueAnywayInWords(count) {
  const text = ngettext(
    "%(number)s message is due to go in any case.",
    "%(number)s messages are due to go in any case.",
    count,
  );
  return count ? withNumber(text, count) : "";
}

/** @param {number} count */
export function sparedInWords(count) {
  const text = ngettext("%(number)s kept message stays.", "%(number)s kept messages stay.", count);
  return count ? withNumber(text, count) : "";
}

/** @param {Schemas["Overview"]} rule */
export function nextPruneInWords({ would_remove: due, expired, held, automatic }) {
  const count = due - expired;
  if (held) return gettext("Nothing is pruned while the hold lasts.");
  if (count <= 0) return gettext("A prune now would remove nothing that can still be read.");
  const text = automatic
    ? ngettext(
        "The next prune removes %(number)s message.",
        "The next prune removes %(number)s messages.",
        count,
      )
    : ngettext(
        "A prune now would remove %(number)s message.",
        "A prune now would remove %(number)s messages.",
        count,
      );
  return withNumber(text, count);
}

/** @param {Schemas["Overview"]} rule */
export function keepingInWords({ of_kept, keeping_needs_consent }) {
  const who = keeping_needs_consent
    ? gettext("A message can be kept from its menu, if its author agrees.")
    : gettext("Any member can keep a message from its menu.");
  return `${who} ${of_kept}`;
}
