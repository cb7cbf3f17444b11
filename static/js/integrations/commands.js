// Text that looks like a slash command is offered to the server first, which knows this chat's.
import { api, messageOf } from "../api.js";
import { toast } from "../toast.js";
/** @import { Draft } from "../stores/drafts.js" */

const COMMAND = /^\/[\p{L}\p{N}_-]{1,32}(\s|$)/u;

/** @type {WeakSet<Draft>} */
const running = new WeakSet();

/** @param {Draft} draft @param {() => void} sendAsText @param {() => void} showNewest */
async function run(draft, sendAsText, showNewest) {
  const { text } = draft.read();
  running.add(draft);
  try {
    const { chatId, thread } = draft;
    const { is_command, note } = await api.post(`/chats/${chatId}/commands`, { text, thread });
    const typedOn = draft.read().text;
    if (note) toast(note);
    else if (is_command) showNewest(); // A bot's answer comes there.
    if (!typedOn.startsWith(text)) return;
    if (!is_command) sendAsText();
    else draft.update({ text: typedOn.slice(text.length) });
  } catch (error) {
    draft.showError(messageOf(error));
  } finally {
    running.delete(draft);
  }
}

/** @param {Draft} draft @param {() => void} sendAsText @param {() => void} showNewest */
export function takeCommand(draft, sendAsText, showNewest) {
  if (!COMMAND.test(draft.read().text)) return false;
  if (!running.has(draft)) run(draft, sendAsText, showNewest);
  return true;
}
