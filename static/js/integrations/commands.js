// Text that looks like a slash command is offered to the server first, which knows this chat's.
import { api, messageOf } from "../api.js";
import { toast } from "../toast.js";
/** @import { Draft } from "../stores/drafts.js" */

const COMMAND = /^\/[\p{L}\p{N}_-]{1,32}(\s|$)/u;

/** @type {WeakSet<Draft>} */
const running = new WeakSet();

/** @param {Draft} draft @param {() => void} sendAsText */
async function run(draft, sendAsText) {
  const { text } = draft.read();
  running.add(draft);
  try {
    const { chatId, thread } = draft;
    const { is_command, note } = await api.post(`/chats/${chatId}/commands`, { text, thread });
    const typedOn = draft.read().text;
    if (note) toast(note);
    if (!typedOn.startsWith(text)) return;
    if (!is_command) sendAsText();
    else draft.update({ text: typedOn.slice(text.length) });
  } catch (error) {
    draft.showError(messageOf(error));
  } finally {
    running.delete(draft);
  }
}

/** @param {Draft} draft @param {() => void} sendAsText */
export function takeCommand(draft, sendAsText) {
  if (!COMMAND.test(draft.read().text)) return false;
  if (!running.has(draft)) run(draft, sendAsText);
  return true;
}
