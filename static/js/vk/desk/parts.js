// What the desk's parts share. Importing it brings their styles.
import { api, ApiError, messageOf } from "../../api.js";
import { coalesce } from "../../coalesce.js";
import { el, fill, icon, loadStyles } from "../../dom.js";
import { live } from "../../live.js";
import { avatar } from "../../person.js";

const PAUSE_MS = 250;
// No event says that a deadline has passed, or a chat's maximum age.
const REREAD_MS = 30_000;

/** @typedef {Schemas["VkConversation"]} Customer */

await loadStyles("vk-desk");

/** @param {Customer} customer */
export function customerAvatar({ peer_id, name, picture }) {
  const element = avatar({ id: null, name, avatar: picture });
  element.dataset.tone = String(Math.abs(peer_id) % 8);
  return element;
}

/** @param {Customer} customer */
export const isLate = ({ due_at }) => due_at !== null && Date.parse(due_at) <= Date.now();

export const problemBox = () => el("div", { class: "alert error", role: "alert", hidden: true });

/**
 * Runs `load` now, and whenever the desk may have changed. Returns a function that runs it again.
 * @param {number} chatId
 * @param {() => Promise<unknown>} load
 * @param {HTMLElement} problem Where a failure is shown.
 * @param {AbortSignal} signal
 */
export function followDesk(chatId, load, problem, signal) {
  const refresh = coalesce(async () => {
    if (signal.aborted) return;
    try {
      await load();
      problem.hidden = true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, icon("alert"), messageOf(error)).hidden = false;
    }
  }, PAUSE_MS);
  const timer = setInterval(refresh, REREAD_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  const types = /** @type {const} */ (["message", "message_changed", "trimmed", "vk_desk_changed"]);
  live.onChat(chatId, [...types], refresh, signal);
  live.on("stale", refresh, signal);
  refresh();
  return refresh;
}

/** @type {{chatId: number, customer: Customer | undefined} | undefined} */
let latest;

/**
 * @param {number} chatId
 * @param {{peer_id: number} | {thread: number}} which
 * @returns {Promise<Customer | undefined>}
 */
export async function fetchCustomer(chatId, which) {
  const [customer] = (await api.get(`/chats/${chatId}/vk/conversations`, which)).conversations;
  latest = { chatId, customer };
  return customer;
}

/**
 * Saves the composer from waiting for what the desk has just fetched.
 * @param {number} chatId
 * @param {number} thread
 */
export const knownCustomer = (chatId, thread) =>
  latest?.chatId === chatId && latest.customer?.thread === thread ? latest.customer : undefined;
