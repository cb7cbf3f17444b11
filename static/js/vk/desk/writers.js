import { api, ignoreApiError } from "../../api.js";
import { gettext, interpolate } from "../../i18n.js";
import { live } from "../../live.js";
import { page } from "../../page.js";
/** @import { Draft } from "../../stores/drafts.js" */

const TELL_EVERY_MS = 5000;
const SHOWN_MS = 15_000;
// Whoever has not touched their draft for this long has gone to lunch.
const IDLE_MS = 3 * 60_000;

/**
 * Says which colleagues are writing to this customer, and tells them while this user is.
 * @param {HTMLElement} line
 * @param {Draft} draft
 * @param {number} peerId
 * @param {AbortSignal} signal
 */
export function showWriters(line, draft, peerId, signal) {
  /** @type {Map<number, {name: string, until: number}>} */
  const writers = new Map();
  let touchedAt = Date.now();
  let told = false;

  const isWriting = () => !signal.aborted && !draft.empty && Date.now() - touchedAt < IDLE_MS;

  function tell() {
    const writing = isWriting();
    if (!writing && !told) return;
    told = writing;
    api
      .post(`/chats/${draft.chatId}/vk/conversations/${peerId}/typing`, { writing })
      .catch(ignoreApiError);
  }

  function draw() {
    const text = [...writers.values()]
      .filter(({ until }) => until > Date.now())
      .map((writer) => interpolate(gettext("%(name)s is writing an answer…"), writer))
      .join(" ");
    if (line.textContent !== text) line.textContent = text;
  }

  /** @param {ServerEvents["vk_typing"]} event */
  function hear({ peer_id, user_id, name, writing }) {
    if (peer_id !== peerId || user_id === page.me.id) return;
    writers.set(user_id, { name, until: writing ? Date.now() + SHOWN_MS : 0 });
    draw();
  }

  function touch() {
    touchedAt = Date.now();
    if (isWriting() !== told) tell();
  }

  const timer = setInterval(() => [tell(), draw()], TELL_EVERY_MS);
  live.onChat(draft.chatId, ["vk_typing"], hear, signal);
  draft.on("change", touch, signal);
  signal.addEventListener("abort", () => [clearInterval(timer), tell()]);
  tell();
}
