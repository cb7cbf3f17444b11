import { gettext, interpolate, language } from "./i18n.js";
import { page } from "./page.js";

const DAY_MS = 86_400_000;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 365 * DAY_MS],
  ["month", 30 * DAY_MS],
  ["day", DAY_MS],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];

/** @typedef {string | number} Time An ISO time, or milliseconds since 1970. */

/**
 * The zone, unless this browser does not know it.
 * @param {string | null | undefined} zone
 */
export function knownZone(zone) {
  try {
    return zone && new Intl.DateTimeFormat("en", { timeZone: zone }) ? zone : undefined;
  } catch {
    return undefined;
  }
}

export const browserTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const timeZone = knownZone(page?.time_zone) ?? browserTimeZone;

// The browser's own variant of the language knows whether the reader expects 14:00 or 2:00 PM.
const locale =
  navigator.languages.find((tag) => tag.startsWith(`${language}-`) && /^\w+-\w+$/.test(tag)) ??
  language;
/** @type {Map<string, Intl.DateTimeFormat>} */
const formatters = new Map();

/** @param {Time} time @param {Intl.DateTimeFormatOptions} options */
function format(time, options, tag = locale) {
  const key = tag + JSON.stringify(options);
  const formatter =
    formatters.get(key) ??
    new Intl.DateTimeFormat(tag, { ...options, timeZone: knownZone(options.timeZone) ?? timeZone });
  formatters.set(key, formatter);
  return formatter.format(new Date(time));
}

/**
 * The calendar day as YYYY-MM-DD.
 * @param {Time} time
 */
export const dayOf = (time, zone = timeZone) =>
  format(time, { timeZone: zone, dateStyle: "short" }, "sv");

/** @param {Time} time */
export const formatTime = (time, zone = timeZone) =>
  format(time, { timeZone: zone, timeStyle: "short" });

/**
 * The whole date and time, with seconds unless they are zero.
 * @param {Time} time
 */
export function formatFull(time, zone = timeZone) {
  const timeStyle = new Date(time).getUTCSeconds() ? "medium" : "short";
  return format(time, { timeZone: zone, dateStyle: "full", timeStyle });
}

/**
 * The date and time, in words that stay true as days pass.
 * @param {Time} time
 */
export const formatMoment = (time) => format(time, { dateStyle: "long", timeStyle: "short" });

/** @param {Time} time */
export const formatDate = (time) => format(time, { day: "numeric", month: "short" });

/**
 * "Today", "Yesterday", "Tomorrow", else the date, with its year unless that is this one.
 * @param {Time} time
 * @param {"long" | "short"} [length]
 */
export function formatDay(time, zone = timeZone, length = "long") {
  const [day, today] = [dayOf(time, zone), dayOf(Date.now(), zone)];
  /** @type {Record<string, string>} */
  const near = { "-1": gettext("Yesterday"), 0: gettext("Today"), 1: gettext("Tomorrow") };
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return (
    near[(Date.parse(day) - Date.parse(today)) / DAY_MS] ??
    format(time, { timeZone: zone, weekday: length, day: "numeric", month: length, year })
  );
}

/** @param {Time} time */
export function formatDateTime(time, zone = timeZone) {
  return interpolate(gettext("%(day)s at %(time)s"), {
    day: formatDay(time, zone, "short"),
    time: formatTime(time, zone),
  });
}

/**
 * "in 5 minutes", "2 days ago".
 * @param {Time} time
 */
export function formatRelative(time) {
  const distance = new Date(time).getTime() - Date.now();
  const [unit, size] =
    UNITS.find(([, length]) => Math.abs(distance) >= length) ?? UNITS[UNITS.length - 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(distance / size), unit);
}
