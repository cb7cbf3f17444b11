// The steps that cost history. Each shows its cost first.
import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { previewNote } from "./preview.js";
import { costInWords, ruleInWords } from "./words.js";

/** @param {Schemas["ChatPreview"]} preview */
const inOneParagraph = (preview) => [
  ruleInWords(preview),
  " ",
  el("strong", {}, costInWords(preview.at_stake)),
];

/** @param {Chat} chat */
export async function liftHold(chat) {
  return formDialog({
    title: gettext("Lift the hold?"),
    body: previewNote(await api.get(`/chats/${chat.id}/retention/preview/lift`)),
    submitLabel: gettext("Lift the hold"),
    onSubmit: () => api.delete(`/chats/${chat.id}/retention/hold`),
  });
}

/** @param {Chat} chat @param {Schemas["Pending"]} pending */
export function applyNow(chat, { effective_at }) {
  const text = gettext("The others lose the rest of their time to export. This cannot be undone.");
  return formDialog({
    title: gettext("Apply the new rule now?"),
    body: el("p", {}, text),
    submitLabel: gettext("Apply now"),
    danger: true,
    onSubmit: () => api.post(`/chats/${chat.id}/retention/confirm`, { effective_at }),
  });
}

/**
 * For the dialog that confirms leaving, or removing `username`. Null if the chat loses nothing.
 * @param {Chat} chat
 * @param {string} [username]
 */
export async function costOfLeaving(chat, username) {
  const preview = await api.get(`/chats/${chat.id}/retention/preview/leave`, { username });
  if (!preview.changes || !(preview.at_stake || preview.effective_at)) return null;
  return inOneParagraph(preview);
}

/** @param {Chat} chat @param {string[]} usernames */
export async function costOfAdding(chat, usernames) {
  const preview = await api.post(`/chats/${chat.id}/retention/preview`, {
    scope: "add",
    history: null,
    usernames,
  });
  return preview.at_stake > 0 && inOneParagraph(preview);
}
