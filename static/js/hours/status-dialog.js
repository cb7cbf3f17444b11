import { api } from "../api.js";
import { field } from "../delayed/repeat.js";
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { page } from "../page.js";
import { formatDateTime } from "../time.js";
import { toastError } from "../toast.js";
import { statusInWords } from "./words.js";

const OTHER = "other";

/** By what the server reads as a time. */
const ends = () => ({
  "": gettext("When I clear it"),
  "in 30 min": gettext("In 30 minutes"),
  "in 1 hour": gettext("In an hour"),
  "in 4 hours": gettext("In four hours"),
  "next working day": gettext("On my next working day"),
  [OTHER]: gettext("At another time…"),
});

/** @returns {[emoji: string, text: string, end: string, quiet: boolean][]} */
const suggestions = () => [
  ["🍽️", gettext("Lunch"), "in 1 hour", true],
  ["📅", gettext("In a meeting"), "in 1 hour", false],
  ["🎧", gettext("Focusing"), "in 4 hours", true],
  ["🤒", gettext("Off sick"), "next working day", true],
];

export const clearStatus = () => api.delete("/me/status").catch(toastError);

export function editStatus() {
  const now = statusInWords(page.status) ? page.status : null;
  const emoji = el("input", { type: "text", value: now?.emoji, placeholder: ":pizza:" });
  const text = el("input", { type: "text", value: now?.text, maxlength: 100, autofocus: true });
  const quiet = el("input", { type: "checkbox", checked: now?.quiet });
  const typedEnd = el("input", {
    type: "text",
    placeholder: gettext("14:00, tomorrow, 25.12 9:00"),
  });
  const typedField = field(gettext("Until"), typedEnd);
  const arrange = () => (typedField.hidden = !(typedEnd.required = end.value === OTHER));
  const end = el(
    "select",
    { oninput: arrange },
    now?.until && el("option", { value: now.until }, formatDateTime(now.until)),
    Object.entries(ends()).map(([value, label]) => el("option", { value }, label)),
  );
  const offers = suggestions().map((one) => {
    const onclick = () => {
      [emoji.value, text.value, end.value, quiet.checked] = one;
      arrange();
    };
    return el("button", { type: "button", class: "button small", onclick }, `${one[0]} ${one[1]}`);
  });
  arrange();

  async function onSubmit() {
    const send_at = end.value === OTHER ? typedEnd.value : end.value;
    const until = send_at ? (await api.post("/delayed/preview", { send_at })).send_at : null;
    const status = { emoji: emoji.value, text: text.value, quiet: quiet.checked, until };
    return api.put("/me/status", status);
  }

  const body = [
    el(
      "div",
      { class: "status-pair" },
      field(gettext("Emoji"), emoji),
      field(gettext("Status"), text),
    ),
    el("div", { class: "status-offers" }, offers),
    field(gettext("Ends"), end),
    typedField,
    el("label", { class: "check" }, quiet, gettext("Pause notifications meanwhile")),
    el("a", { href: "/settings/hours" }, gettext("Working hours and days off")),
  ];
  formDialog({ title: gettext("Your status"), body, submitLabel: gettext("Save"), onSubmit });
}
