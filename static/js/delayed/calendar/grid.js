// Draws a week: a column of hours for each day, which a narrow screen shows as a list of days.
import { el, icon } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { excerpt } from "../../messages/excerpt.js";
import { chats } from "../../stores/chats.js";
import { dayOf, formatDay, formatFull } from "../../time.js";
import { unlessInWords } from "../conditions.js";
import { remindedOf } from "../store.js";
import { clockOf, dateOf, hourOf, keyOf, placeAt } from "./places.js";
/** @import { Item } from "./places.js" */

const HOURS = [...Array(24).keys()];

/** @param {Schemas["Delayed"]} entry */
function signs(entry) {
  const { repeat_text, when, unless_reply, warning, chat_id } = entry;
  /** @param {string} name @param {string} title */
  const sign = (name, title) => el("span", { role: "img", "aria-label": title, title }, icon(name));
  return [
    remindedOf(entry) && sign("bell", gettext("Reminder")),
    repeat_text && sign("repeat", repeat_text),
    when === "online" && sign("user", gettext("Sooner if they come online")),
    when === "working_hours" && sign("sun", gettext("When they are back")),
    unless_reply && sign("reply", unlessInWords(chats.get(chat_id)?.peer)),
    warning && sign("alert", warning.message),
  ];
}

/** @param {Item} item */
function chip(item) {
  const { entry } = item;
  const words = item.about || excerpt(entry);
  const chat = chats.get((remindedOf(entry) ?? entry).chat_id)?.title;
  const attributes = {
    type: "button",
    class: `calendar-item ${entry.warning ? "stopped" : ""}`,
    "data-key": keyOf(item),
    "aria-describedby": "calendar-help",
    title: `${formatFull(item.send_at)}\n${words}`,
  };
  return el(
    "button",
    attributes,
    el("span", { class: "calendar-when" }, el("strong", {}, clockOf(item.local)), signs(entry)),
    el("span", { class: "truncate calendar-chat" }, chat),
    el("span", { class: "truncate" }, words),
    el("span", { class: "calendar-grip" }, icon("menu")),
  );
}

/** @param {Schemas["CalendarDay"]} day @param {Item[]} items @param {string} zone */
function column({ date, noon, clock_change }, items, zone) {
  const today = dayOf(Date.now(), zone);
  const change = clock_change > 0 ? gettext("Clocks go forward") : gettext("Clocks go back");
  /** @param {number} hour */
  const cell = (hour) =>
    el(
      "div",
      { class: "calendar-hour", "data-hour": hour },
      items.filter(({ local }) => hourOf(local) === hour).map(chip),
    );
  const classes = `calendar-day ${date < today ? "past" : ""} ${date === today ? "today" : ""}`;
  return el(
    "div",
    { class: classes, "data-date": date, role: "group", "aria-labelledby": `day-${date}` },
    el(
      "h2",
      { id: `day-${date}` },
      formatDay(noon, zone, "short"),
      clock_change !== 0 && [" ", el("small", {}, change)],
    ),
    HOURS.map(cell),
  );
}

/** @param {Schemas["Week"]} week @param {Item[]} items */
export function weekGrid({ days, time_zone }, items) {
  const labels = HOURS.map((hour) => el("span", {}, clockOf(placeAt(days[0].date, hour))));
  const inOrder = items.toSorted((one, other) => one.local.localeCompare(other.local));
  /** @param {string} date */
  const on = (date) => inOrder.filter(({ local }) => dateOf(local) === date);
  return [
    el("div", { class: "calendar-clock", "aria-hidden": true }, el("span"), labels),
    days.map((day) => column(day, on(day.date), time_zone)),
  ];
}
