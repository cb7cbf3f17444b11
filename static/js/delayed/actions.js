// What can be done to scheduled messages. Each request names the versions that were on screen.
import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { toast, toastError } from "../toast.js";
import { describeMove } from "./preview.js";
import { WhenFields } from "./when.js";
/** @import { Entry } from "./store.js" */

/** @param {Entry[]} entries */
export const selectionOf = (entries) => ({
  ids: entries.map(({ id }) => id),
  versions: Object.fromEntries(entries.map(({ id, version }) => [id, version])),
});

/** @param {Schemas["BatchResults"]} results */
export function showRefusals({ refused }) {
  for (const { message } of refused) toast(message, "error");
  return true;
}

/** @param {Entry} entry @param {"skip" | "pause" | "resume"} step */
export const stepSeries = ({ id, version }, step) =>
  api.post(`/delayed/${id}/${step}?version=${version}`).catch(toastError);

/**
 * Resolves with null if the dialog is dismissed.
 * @param {Entry[]} entries
 */
export function cancelAll(entries) {
  const count = entries.length;
  const title = interpolate(
    ngettext("Delete %(count)s scheduled message?", "Delete %(count)s scheduled messages?", count),
    { count },
  );
  const text = entries.some(({ repeat }) => repeat)
    ? gettext("A repeating message stops for good.")
    : gettext("What you wrote will be gone.");
  return formDialog({
    title,
    body: el("p", {}, text),
    submitLabel: gettext("Delete"),
    danger: true,
    onSubmit: () =>
      api.post("/delayed/batch", { action: "cancel", ...selectionOf(entries) }).then(showRefusals),
  });
}

/**
 * Resolves with null if the dialog is dismissed.
 * @param {Entry[]} entries
 */
export function moveAll(entries) {
  const selection = selectionOf(entries);
  const when = new WhenFields({
    start: { send_at: entries[0].send_at },
    repeats: false,
    async preview({ send_at }) {
      const moved = await api.post("/delayed/batch/preview", { ...selection, send_at });
      return { send_at: moved.send_at, content: describeMove(moved, entries) };
    },
  });
  const onSubmit = async () => {
    const { send_at } = await when.value();
    const results = await api.post("/delayed/batch", { action: "move", ...selection, send_at });
    return showRefusals(results);
  };
  const title = gettext("Reschedule");
  return formDialog({ title, body: when.element, submitLabel: gettext("Save"), onSubmit });
}
