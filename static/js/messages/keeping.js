// Marking a message as kept, so that it outlives its chat's rule.
import { api } from "../api.js";
import { confirmDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { toast, toastError } from "../toast.js";

/** @param {Message} message */
export async function keep({ chat_id, seq }) {
  const { kept } = await api.put(`/chats/${chat_id}/messages/${seq}/keep`);
  if (!kept) toast(gettext("Messages disappear here, so its author has to agree."), "info");
}

/** @param {Message} message */
export async function stopKeeping({ chat_id, seq, kept }) {
  const { first_seq } = await api.get(`/chats/${chat_id}/messages`, { limit: 1 });
  const question = {
    title: gettext("Stop keeping this message?"),
    text: gettext("It is older than what this chat keeps, so it goes at once, with its files."),
    confirmLabel: gettext("Stop keeping"),
    danger: true,
  };
  if (kept && seq < first_seq && !(await confirmDialog(question))) return;
  await api.delete(`/chats/${chat_id}/messages/${seq}/keep`);
}

/** @param {Message} message One that has just been pinned. */
export function offerKeeping(message) {
  const onclick = () => keep(message).then(() => offer.remove(), toastError);
  const button = el(
    "button",
    { type: "button", class: "link-button", onclick },
    gettext("Keep it too"),
  );
  const offer = toast([gettext("Pinned. A pin goes when its message is pruned."), " ", button]);
}
