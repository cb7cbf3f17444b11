// What working hours add to a message: the urgent mark, and its times in the reader's zone.
import { el, findAll, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { addBodyFeature, addMessageBadge } from "../messages/menu-items.js";
import { dayOf, formatDate, formatTime, knownZone, timeZone } from "../time.js";
import { momentOf, offsetAt, writtenTimes } from "./written-times.js";

const WEEK_MS = 7 * 86_400_000;

/**
 * Empty where the reader's clocks agree.
 * @param {import("./written-times.js").Written} written
 * @param {number} sentAt
 */
function forTheReader(written, sentAt) {
  const moment = momentOf(written, sentAt);
  /** @param {number} at */
  const gapAt = (at) => offsetAt(at, timeZone) - offsetAt(at, written.zone);
  if (!gapAt(moment)) return "";
  const [mine, theirs] = [dayOf(moment), dayOf(moment, written.zone)];
  const otherDay =
    mine > theirs
      ? gettext("%(typed)s is %(time)s for you, a day later")
      : gettext("%(typed)s is %(time)s for you, a day earlier");
  const text = mine === theirs ? gettext("%(typed)s is %(time)s for you") : otherDay;
  const said = interpolate(text, { typed: written.typed, time: formatTime(moment) });
  // The text may mean a later day, and the clocks are about to change.
  return gapAt(moment) === gapAt(moment + WEEK_MS) ? said : `${said} (${formatDate(moment)})`;
}

/**
 * Without code, links and quotes.
 * @param {HTMLElement} body
 */
function ownWords(body) {
  const text = /** @type {HTMLElement} */ (body.firstElementChild?.cloneNode(true));
  for (const part of findAll(text, "pre, code, a, blockquote, br")) part.replaceWith("\n");
  return text.textContent;
}

addBodyFeature((message, body) => {
  const zone = knownZone(message.time_zone);
  if (!zone) return;
  const sentAt = Date.parse(message.sent_at);
  const times = writtenTimes(ownWords(body), zone).map((one) => forTheReader(one, sentAt));
  const text = times.filter(Boolean).join(" · ");
  if (text) body.append(el("p", { class: "hint your-time" }, icon("globe"), el("span", {}, text)));
});

addMessageBadge(
  ({ urgent }) => urgent && el("span", { class: "badge danger" }, icon("alert"), gettext("Urgent")),
);
