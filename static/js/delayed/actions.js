// @ts-nocheck
// What can be done to scheduled messages. Lists learn of the result from the live event.
import { api } from "../api.js";
import { confirmDialog, formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { toast, toastError } from "../toast.js";
import { field } from "./repeat.js";
import { WhenFields } from "./when.js";

/**
 * `step` is send, skip, pause or resume. The version keeps a late click from hitting the next
 * occurrence.
 */
export const act = ({ id, version }, step) =>
  api.post(`/delayed/${id}/${step}?version=${version}`).catch(toastError);

export function edit(entry, peer) {
  const text = el("textarea", { rows: 3, dir: "auto", autofocus: true }, entry.text);
  const shownText = text.value;
  const files = entry.files.map((file) =>
    el("input", { type: "checkbox", checked: true, value: file.id }),
  );
  const when = new WhenFields({
    sendAt: entry.send_at,
    repeat: entry.repeat,
    upcoming: entry.upcoming,
    peer,
  });
  const body = [
    field(gettext("Message"), text),
    files.map((box, place) => el("label", { class: "check" }, box, entry.files[place].name)),
    when.nodes,
  ];
  const onSubmit = () => {
    const kept = files.filter((box) => box.checked).map((box) => box.value);
    return api.patch(`/delayed/${entry.id}`, {
      ...(text.value !== shownText && { text: text.value }),
      ...(kept.length < files.length && { files: kept }),
      ...(when.changed && when.value()),
    });
  };
  return formDialog({
    title: gettext("Edit scheduled message"),
    body,
    submitLabel: gettext("Save"),
    onSubmit,
  });
}

async function applyToAll(entries, action, more) {
  const { refused } = await api.post("/delayed/batch", {
    action,
    ids: entries.map(({ id }) => id),
    ...more,
  });
  for (const { message } of refused) toast(message, "error");
}

export const sendAll = (entries) => applyToAll(entries, "send").catch(toastError);

export async function cancelAll(entries) {
  const count = entries.length;
  const title = interpolate(
    ngettext("Delete %(count)s scheduled message?", "Delete %(count)s scheduled messages?", count),
    { count },
  );
  const text = entries.some(({ repeat }) => repeat)
    ? gettext("A repeating message stops for good.")
    : gettext("What you wrote will be gone.");
  if (await confirmDialog({ title, text, confirmLabel: gettext("Delete"), danger: true }))
    await applyToAll(entries, "cancel").catch(toastError);
}

export function moveAll(entries) {
  const when = new WhenFields({ sendAt: entries[0].send_at, repeats: false });
  const onSubmit = () => applyToAll(entries, "move", { send_at: when.value().send_at });
  return formDialog({
    title: gettext("Reschedule"),
    body: when.nodes,
    submitLabel: gettext("Save"),
    onSubmit,
  });
}
