// Finds the times of day that a text names, and the moments that they mean.

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const MOST_TIMES = 4;
const CLOCK =
  /(?<![\p{L}\d:./+#@$])(\d\d?)(?::([0-5]\d))?(?:\s?([ap]\.m\.|[ap]m|утра|дня|вечера|ночи))?(?![\p{L}\d]|[:.]\d)/giu;
const BEFORE_A_TIME = /(?<!\p{L})(at|by|until|till|from|to|after|before|в|к|до|с|после|на)\s$/iu;
const RANGE_START = /^\s?(?:[-–—]|to|до)\s?\d\d?(?::[0-5]\d)?\s?([ap]\.?m|утра|дня|вечера)?/iu;
const NAMED_ZONE = /^\s?\(?(?:(utc|gmt)(?!\s?[-+−])|мск|msk|по москве)(?!\p{L})/iu;
const OTHER_ZONE =
  /^\s?\(?(?:[A-Z]{1,3}T\b|UTC|Z\b|[+−]\d|(?:your|their|[A-Z]\w+(?: [A-Z]\w+)?) time|по (?:\p{Lu}|тво|ваш|местн))/u;

/** @typedef {{typed: string, minutes: number, zone: string}} Written */

/** @param {number} hour @param {string} half */
function hourOfDay(hour, half) {
  if (!half || hour > 12) return hour;
  const isLate = /^(p|веч|дня)/i.test(half) || (/^ночи/i.test(half) && hour > 8 && hour < 12);
  return /^дня/i.test(half) && hour > 9 ? hour : (hour % 12) + (isLate ? 12 : 0);
}

/**
 * What could as well be a score, a verse or a duration is left out, and so is a time in a zone that
 * is not known here.
 * @param {string} text
 * @param {string} authorZone
 * @returns {Written[]}
 */
export function writtenTimes(text, authorZone) {
  /** @type {Map<string, Written>} */
  const found = new Map();
  for (const { 0: typed, 1: hour, 2: minute, 3: ownHalf, index } of text.matchAll(CLOCK)) {
    const rest = text.slice(index + typed.length, index + typed.length + 50);
    const range = RANGE_START.exec(rest);
    // In "3:00-4:00 pm" one word serves both, and in "11:00-1:00 pm" it does not.
    const endsLater = Number(/\d+/.exec(range?.[0] ?? "")) % 12 >= Number(hour) % 12;
    const half = ownHalf ?? (minute && endsLater ? range?.[1] : undefined) ?? "";
    const isLedUpTo = BEFORE_A_TIME.test(text.slice(Math.max(0, index - 8), index));
    // "At 3:30" is seldom meant as at night, and "2 дня" is mostly two days.
    const isPlain = half
      ? minute || !/дня|ночи/i.test(half)
      : minute && (hour.length === 2 || (isLedUpTo && Number(hour) > 6));
    const after = rest.slice(range?.[0].length ?? 0);
    const named = NAMED_ZONE.exec(after);
    if (!isPlain || Number(hour) > 23 || (!named && OTHER_ZONE.test(after))) continue;
    const zone = named ? (named[1] ? "UTC" : "Europe/Moscow") : authorZone;
    const minutes = hourOfDay(Number(hour), half) * 60 + Number(minute ?? 0);
    const zoneName = named ? ` ${named[0].replace("(", "").trim()}` : "";
    found.set(`${minutes} ${zone}`, { typed: typed + zoneName, minutes, zone });
  }
  // More is a log or a timetable.
  return found.size > MOST_TIMES ? [] : [...found.values()];
}

/** @type {Map<string, Intl.DateTimeFormat>} */
const clocks = new Map();

/**
 * How far a zone's clocks are ahead of UTC.
 * @param {number} moment
 * @param {string} zone
 */
export function offsetAt(moment, zone) {
  const clock =
    clocks.get(zone) ??
    new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
  clocks.set(zone, clock);
  const [, sign, hours, minutes] = /GMT([-+−])(\d\d):(\d\d)/.exec(clock.format(moment)) ?? [];
  return sign ? (sign === "+" ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS : 0;
}

/**
 * That time, on the day on which it was written.
 * @param {Written} written
 * @param {number} sentAt
 */
export function momentOf({ minutes, zone }, sentAt) {
  const offset = offsetAt(sentAt, zone);
  const wall = Math.floor((sentAt + offset) / DAY_MS) * DAY_MS + minutes * MINUTE_MS;
  return wall - offsetAt(wall - offset, zone);
}
