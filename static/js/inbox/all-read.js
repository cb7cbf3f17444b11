// "Mark all read". Its undo stays in the inbox, because a toast is gone too soon for so much.
import { api } from "../api.js";
import { el, fill, find, icon, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { toastError } from "../toast.js";

// The server remembers for an hour what was unread.
const UNDO_MS = 59 * 60_000;

const note = el("div", { class: "alert success all-read", role: "status", hidden: true });
let timer = 0;

const hide = () => (note.hidden = true);

/** @param {HTMLElement} view The tab of the inbox that is being shown. */
export const showUndoIn = (view) => find(view, ".inbox-problem").after(note);

export async function markAllRead() {
  const ticket = await api.post("/read-all").catch(toastError);
  if (!ticket) return;
  const onclick = () => api.post("/read-all/undo", ticket).then(hide, toastError);
  const undo = el("button", { type: "button", class: "button small", onclick }, gettext("Undo"));
  const text = el("span", { class: "grow" }, gettext("Everything was marked as read."));
  const dismiss = iconButton("close", gettext("Dismiss"), hide, "small");
  fill(note, icon("checks"), text, undo, dismiss).hidden = false;
  undo.focus();
  clearTimeout(timer);
  timer = setTimeout(hide, UNDO_MS);
}
