// In words, what the server says that saving would do.
import { el } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { excerpt } from "../messages/excerpt.js";
import { formatDateTime, formatFull, formatRelative, formatTime, timeZone } from "../time.js";
/** @import { Entry } from "./store.js" */

/**
 * A series' rule, with its zone where that is not the reader's.
 * @param {Pick<Entry, "repeat_text" | "time_zone">} series
 */
export const repeatInWords = ({ repeat_text, time_zone }) =>
  time_zone && time_zone !== timeZone
    ? `${repeat_text} (${time_zone.replaceAll("_", " ")})`
    : repeat_text;

/** @param {Schemas["TimePreview"]} times @param {Chat["peer"]} [peer] */
export function describeTimes(times, peer) {
  const { send_at, upcoming } = times;
  const theirs =
    peer?.time_zone &&
    peer.time_zone !== timeZone &&
    interpolate(gettext("%(time)s for %(name)s"), {
      time: formatTime(send_at, peer.time_zone),
      name: peer.name,
    });
  const aside = [formatRelative(send_at), theirs].filter(Boolean).join(" · ");
  const items = upcoming.map((time) => el("li", {}, formatFull(time)));
  return [
    el("strong", {}, repeatInWords(times) ?? formatFull(send_at)),
    times.repeat && el("ol", {}, items),
    el("p", { class: "muted" }, aside),
  ];
}

/** @param {Entry} after @param {Entry} [before] */
export function describeStatus(after, before) {
  if (after.status === "paused") return gettext("It stays paused until you resume it.");
  if (after.status === "failed") return gettext("Choose a new time to have it sent.");
  if (after.when === "online") return gettext("Or sooner, once they are online.");
  return before?.status === "paused" && gettext("It will no longer be paused.");
}

/** @param {Schemas["BatchPreview"]} moved @param {Entry[]} selected */
export function describeMove({ send_at, delayed, refused }, selected) {
  /** @param {Entry | undefined} entry @param {unknown[]} facts */
  const item = (entry, ...facts) =>
    el(
      "li",
      {},
      el("span", { class: "truncate", dir: "auto" }, entry && excerpt(entry)),
      el("span", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    );
  const exceptions = [
    ...refused.map(({ id, message }) =>
      item(
        selected.find((entry) => entry.id === id),
        message,
      ),
    ),
    ...delayed
      .filter(({ repeat, status }) => repeat || status !== "pending")
      .map((one) =>
        item(one, formatDateTime(one.send_at), repeatInWords(one), describeStatus(one)),
      ),
  ];
  const count = selected.length - exceptions.length;
  return [
    count > 0 && [
      el("strong", {}, formatFull(send_at)),
      el(
        "p",
        { class: "muted" },
        interpolate(gettext("Messages at this time: %(count)s"), { count }),
      ),
    ],
    exceptions.length > 0 && el("ul", { class: "plain-list moved" }, exceptions),
  ];
}
