import { findAll } from "../dom.js";
import { formatMoment } from "../time.js";

const IN_UTC = /(\d{4}-\d\d-\d\d) (\d\d:\d\d) UTC/g;

/**
 * A notice is worded once for all readers, so it gives times in UTC. This puts them in the reader's
 * own zone.
 * @param {HTMLElement} body
 */
export function showLocalTimes(body) {
  for (const node of findAll(body, "p").flatMap((paragraph) => [...paragraph.childNodes])) {
    if (!(node instanceof Text)) continue;
    node.data = node.data.replace(IN_UTC, (written, day, time) => {
      const moment = Date.parse(`${day}T${time}Z`);
      return Number.isNaN(moment) ? written : formatMoment(moment);
    });
  }
}
