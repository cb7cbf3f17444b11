// A person's status, and when they are back, in words.
import { gettext, interpolate } from "../i18n.js";
import { dayOf, formatDate, formatDay, formatTime, knownZone, timeZone } from "../time.js";

const DAY_MS = 86_400_000;

/** @param {string} time @param {string} zone */
function backIn(time, zone) {
  const days = (Date.parse(dayOf(time, zone)) - Date.parse(dayOf(Date.now(), zone))) / DAY_MS;
  const values = { time: formatTime(time, zone), day: formatDay(time, zone) };
  if (days < 1) return interpolate(gettext("Back at %(time)s"), values);
  if (days < 2) return interpolate(gettext("Back tomorrow at %(time)s"), values);
  return interpolate(gettext("Back on %(day)s at %(time)s"), values);
}

/**
 * "It is 02:09 there. Back tomorrow at 09:00 their time." Empty for somebody who is available.
 * @param {{reach: Schemas["Reach"], time_zone: string}} person
 */
export function awayInWords({ reach: { away, back_at }, time_zone }) {
  if (!away) return "";
  const zone = knownZone(time_zone) ?? timeZone;
  const time = formatTime(Date.now(), zone);
  const elsewhere = time !== formatTime(Date.now());
  const why = {
    quiet: gettext("Notifications are paused."),
    day_off: gettext("They have the day off."),
    outside_hours: elsewhere
      ? interpolate(gettext("It is %(time)s there."), { time })
      : gettext("It is outside their working hours."),
  }[away];
  if (!back_at) return why;
  const back = backIn(back_at, zone);
  return `${why} ${elsewhere ? interpolate(gettext("%(back)s their time"), { back }) : back}.`;
}

/**
 * "🍕 Lunch, until 14:00". Empty if there is none, or it has ended.
 * @param {Schemas["ShownStatus"] | null} status
 */
export function statusInWords(status) {
  if (!status || (status.until && Date.parse(status.until) <= Date.now())) return "";
  const { emoji, text, until, quiet } = status;
  const said = `${emoji} ${text}`.trim() || (quiet ? gettext("Do not disturb") : "");
  if (!until) return said;
  const words =
    dayOf(until) === dayOf(Date.now())
      ? gettext("%(status)s, until %(time)s")
      : gettext("%(status)s, until %(day)s, %(time)s");
  return interpolate(words, { status: said, day: formatDate(until), time: formatTime(until) });
}
