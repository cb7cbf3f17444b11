// Saving a move: at once for a single message, and after a question for one of a series.
import { api } from "../../api.js";
import { formDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { messageBody } from "../../messages/body.js";
import { formatDateTime } from "../../time.js";
import { toast, toastError } from "../../toast.js";
import { field } from "../repeat.js";
import { dateOf } from "./places.js";
/** @import { Item, Place } from "./places.js" */
/** @import { Entry } from "../store.js" */

/** @param {Entry} entry @param {Schemas["CalendarMove"]} move */
const post = ({ id, version }, move) => api.post(`/delayed/${id}/move?version=${version}`, move);

/** @param {Entry} before @param {Entry} after */
function undo(before, after) {
  if (before.when !== "working_hours") return post(after, { to: before.send_at });
  return api.patch(`/delayed/${after.id}?version=${after.version}`, { send_at: before.when });
}

/** @param {Item} item @param {Place} to @param {"one" | "following"} [scope] */
async function save({ entry, send_at }, to, scope = "one") {
  const moved = await post(entry, { to, occurrence: send_at, scope });
  const onclick = () => undo(entry, moved).then(() => told.remove(), toastError);
  const told = toast([
    interpolate(gettext("Moved: %(time)s."), { time: formatDateTime(moved.send_at) }),
    moved.repeat_text && ` ${moved.repeat_text}.`,
    entry.when === "working_hours" && ` ${gettext("It no longer follows their working hours.")}`,
    " ",
    !entry.repeat &&
      el("button", { type: "button", class: "link-button", onclick }, gettext("Undo")),
  ]);
  return moved;
}

/** @param {Entry} entry */
function scopeChoice({ repeat_text }) {
  /** @param {string} value @param {string} label */
  const choice = (value, label) => {
    const radio = el("input", { type: "radio", name: "scope", value, checked: value === "one" });
    return el("label", { class: "check" }, radio, label);
  };
  return el(
    "fieldset",
    { class: "stack tight" },
    el("legend", {}, repeat_text),
    choice("one", gettext("Only this one")),
    choice("following", gettext("This one and the following")),
  );
}

/**
 * Resolves with the entry at its new time, or with null if the dialog is dismissed.
 * @param {Item} item
 * @param {Place} [place] Where it has been put already.
 */
export function askAndMove(item, place) {
  const { entry } = item;
  const start = place ?? item.local;
  const date = el("input", { type: "date", required: true, value: dateOf(start) });
  const time = el("input", { type: "time", required: true, value: start.slice(11) });
  const scopes = entry.repeat ? scopeChoice(entry) : null;
  if (place) scopes?.querySelector("input")?.setAttribute("autofocus", "");
  return formDialog({
    title: gettext("Reschedule"),
    body: [
      el("div", { class: "calendar-text" }, messageBody(entry)),
      el("div", { class: "when-pair" }, field(gettext("Date"), date), field(gettext("Time"), time)),
      entry.when === "online" && el("p", { class: "hint" }, gettext("Sooner if they come online")),
      scopes,
    ],
    submitLabel: gettext("Save"),
    onSubmit(data) {
      const to = `${date.value}T${time.value}`;
      const scope = data.get("scope") === "following" ? "following" : "one";
      return to === item.local ? null : save(item, to, scope);
    },
  });
}

/** @param {Item} item @param {Place} place */
export const move = (item, place) =>
  item.entry.repeat ? askAndMove(item, place) : save(item, place);
