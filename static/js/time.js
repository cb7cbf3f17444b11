import { gettext, interpolate, language } from "./i18n.js";
import { page } from "./page.js";

const DAY_MS = 86_400_000;
const UNITS = [
  ["year", 365 * DAY_MS],
  ["month", 30 * DAY_MS],
  ["day", DAY_MS],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];

export const browserTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const timeZone = page?.time_zone || browserTimeZone;

// The browser's own variant of the language knows whether the reader expects 14:00 or 2:00 PM.
const locale =
  navigator.languages.find((tag) => tag.startsWith(`${language}-`) && /^\w+-\w+$/.test(tag)) ??
  language;
const formatters = new Map();

function format(time, options, tag = locale) {
  const key = tag + JSON.stringify(options);
  if (!formatters.has(key)) formatters.set(key, new Intl.DateTimeFormat(tag, options));
  return formatters.get(key).format(new Date(time));
}

/** The calendar day as YYYY-MM-DD. */
export const dayOf = (time, zone = timeZone) =>
  format(time, { timeZone: zone, dateStyle: "short" }, "sv");

export const formatTime = (time, zone = timeZone) =>
  format(time, { timeZone: zone, timeStyle: "short" });

/** The whole date and time, with seconds unless they are zero. */
export function formatFull(time, zone = timeZone) {
  const timeStyle = new Date(time).getUTCSeconds() ? "medium" : "short";
  return format(time, { timeZone: zone, dateStyle: "full", timeStyle });
}

/** "Today", "Yesterday", "Tomorrow", else the date, with its year unless that is this one. */
export function formatDay(time, zone = timeZone, length = "long") {
  const [day, today] = [dayOf(time, zone), dayOf(Date.now(), zone)];
  const near = { "-1": gettext("Yesterday"), 0: gettext("Today"), 1: gettext("Tomorrow") };
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return (
    near[(Date.parse(day) - Date.parse(today)) / DAY_MS] ??
    format(time, { timeZone: zone, weekday: length, day: "numeric", month: length, year })
  );
}

export function formatDateTime(time, zone = timeZone) {
  return interpolate(gettext("%(day)s at %(time)s"), {
    day: formatDay(time, zone, "short"),
    time: formatTime(time, zone),
  });
}

/** "in 5 minutes", "2 days ago". */
export function formatRelative(time) {
  const distance = new Date(time) - Date.now();
  const [unit, size] = UNITS.find(([, length]) => Math.abs(distance) >= length) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(locale).format(Math.round(distance / size), unit);
}
