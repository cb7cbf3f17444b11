// The conditions of a scheduled message, in words.
import { el } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { formatDateTime } from "../time.js";
/** @import { Entry } from "./store.js" */

/**
 * It is stopped, or will be, as its author wished.
 * @param {Entry} entry
 */
export const isAnswered = ({ failure, warning }) => (failure ?? warning)?.code === "answered";

/** @param {Entry} entry */
export function dueInWords({ when, send_at }) {
  const time = formatDateTime(send_at);
  if (when !== "online") return time;
  return interpolate(gettext("When they are online, at the latest: %(time)s"), { time });
}

/** @param {Chat["peer"]} [peer] */
export const unlessInWords = (peer) =>
  peer
    ? interpolate(gettext("Unless %(name)s writes first"), peer)
    : gettext("Only if nobody answers first");

/** @param {boolean} checked @param {Chat["peer"]} [peer] */
export function unlessField(checked, peer) {
  const box = el("input", { type: "checkbox", checked });
  return { box, element: el("label", { class: "check" }, box, unlessInWords(peer)) };
}
