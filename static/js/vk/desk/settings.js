import { api } from "../../api.js";
import { formDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { gettext, language } from "../../i18n.js";
import { timeZone } from "../../time.js";
import { field } from "../field.js";

const OFFICE = { days: [1, 2, 3, 4, 5], start: "09:00", end: "18:00" };

/** 1 January 2024 was a Monday. @param {number} day */
const dayName = (day) => new Date(2024, 0, day).toLocaleDateString(language, { weekday: "short" });

/** @param {string} label @param {Record<string, string | number | boolean>} attributes */
const check = (label, attributes) =>
  el("label", { class: "check" }, el("input", { type: "checkbox", ...attributes }), label);

/** @param {Chat} chat */
export async function changeSettings(chat) {
  const path = /** @type {const} */ (`/chats/${chat.id}/vk/settings`);
  const now = await api.get(path);
  const { days, start, end } = now.hours ?? OFFICE;
  const zone = now.hours || now.time_zone !== "UTC" ? now.time_zone : timeZone;
  const zones = [...new Set([zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  /** @param {string} name @param {string} value */
  const clock = (name, value) => el("input", { type: "time", name, value, required: true });

  const week = el(
    "fieldset",
    { class: "form", disabled: !now.hours, hidden: !now.hours },
    el(
      "div",
      { class: "row wrap desk-days", role: "group", "aria-label": gettext("Working days") },
      [1, 2, 3, 4, 5, 6, 7].map((value) =>
        check(dayName(value), { name: "days", value, checked: days.includes(value) }),
      ),
    ),
    el(
      "div",
      { class: "row" },
      field(gettext("Opens at"), clock("start", start)),
      field(gettext("Closes at"), clock("end", end)),
    ),
    field(
      gettext("Automatic answer out of hours"),
      el("textarea", { name: "automatic_answer", rows: 3 }, now.automatic_answer),
      gettext(
        "A customer gets it once between two shifts, and still waits. Leave it empty for none.",
      ),
    ),
  );
  const hasHours = check(gettext("The desk has working hours"), { checked: Boolean(now.hours) });
  hasHours.addEventListener("change", () => (week.hidden = week.disabled = !week.disabled));

  await formDialog({
    title: gettext("Hours and deadline"),
    submitLabel: gettext("Save"),
    body: [
      field(
        gettext("Deadline, in working minutes"),
        el("input", {
          type: "number",
          name: "deadline",
          min: 1,
          max: 10_080,
          value: now.deadline_minutes,
        }),
        gettext(
          "Then the assignee is reminded, or else the channel. Leave it empty for no reminders.",
        ),
      ),
      field(
        gettext("Time zone"),
        el(
          "select",
          { name: "zone" },
          zones.map((one) => el("option", { selected: one === zone }, one)),
        ),
      ),
      hasHours,
      week,
    ],
    onSubmit(form) {
      const chosen = form.getAll("days").map(Number);
      if (!week.disabled && !chosen.length) throw new Error(gettext("Choose at least one day."));
      const hours = {
        days: chosen,
        start: String(form.get("start")),
        end: String(form.get("end")),
      };
      return api.put(path, {
        hours: week.disabled ? null : hours,
        time_zone: String(form.get("zone")),
        deadline_minutes: Number(form.get("deadline")) || null,
        automatic_answer: String(form.get("automatic_answer") ?? ""),
      });
    },
  });
}
