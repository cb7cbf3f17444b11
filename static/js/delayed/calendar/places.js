// Places in the calendar. They are wall-clock times, so 09:00 stays 09:00 over a clock change.
import { gettext, interpolate } from "../../i18n.js";
import { formatDay, formatTime } from "../../time.js";

/**
 * @typedef {string} Place YYYY-MM-DDTHH:MM
 * @typedef {Schemas["Occurrence"] & {entry: Schemas["Delayed"], about?: string}} Item
 */

/** @param {Place} place */
export const dateOf = (place) => place.slice(0, 10);

/** @param {Place} place */
export const hourOf = (place) => Number(place.slice(11, 13));

/** @param {Place} place @param {number} minutes */
export const shifted = (place, minutes) =>
  new Date(Date.parse(`${place}Z`) + minutes * 60_000).toISOString().slice(0, 16);

/** @param {string} date @param {number} hour @param {string} [minutes] */
export const placeAt = (date, hour, minutes = "00") =>
  `${date}T${String(hour).padStart(2, "0")}:${minutes}`;

/** @param {Place} place */
export const clockOf = (place) => formatTime(`${place}Z`, "UTC");

/** @param {Place} place @param {Schemas["Week"]} week */
export function placeInWords(place, { days, time_zone }) {
  const { noon } = days.find(({ date }) => date === dateOf(place)) ?? days[0];
  const day = formatDay(noon, time_zone, "short");
  return interpolate(gettext("%(day)s at %(time)s"), { day, time: clockOf(place) });
}

/** @param {{id: string, send_at: string}} item */
export const keyOf = ({ id, send_at }) => `${id} ${send_at}`;
