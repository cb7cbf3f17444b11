import { ApiError, messageOf } from "../api.js";
import { coalesce } from "../coalesce.js";
import { el, fill, icon } from "../dom.js";
import { live } from "../live.js";
import { chats } from "../stores/chats.js";
import { untilExpiry } from "../stores/lifetime.js";

const PAUSE_MS = 250;

/** @typedef {{messages: Message[], expiresAt: number}} Shown */

/**
 * Runs `load` again whenever a message that it has shown changes or goes. Returns a function that
 * runs it now.
 * @param {() => Promise<Shown>} load
 * @param {HTMLElement} problem Where a failure is shown.
 * @param {AbortSignal} [signal]
 */
export function keepCurrent(load, problem, signal) {
  /** @type {Message[]} */
  let shown = [];
  let timer = 0;

  const refresh = coalesce(async () => {
    if (signal?.aborted) return;
    try {
      const { messages, expiresAt } = await load();
      shown = messages;
      fill(problem).hidden = true;
      clearTimeout(timer);
      // No event says that a message has passed its chat's maximum age.
      if (expiresAt < Infinity) timer = setTimeout(refresh, untilExpiry(expiresAt));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, icon("alert"), el("span", {}, messageOf(error))).hidden = false;
    }
  }, PAUSE_MS);

  /** @param {number} chatId @param {(seq: number) => boolean} isConcerned */
  const check = (chatId, isConcerned) =>
    shown
      .flatMap((message) => [message, message.forwarded])
      .some((one) => one?.chat_id === chatId && isConcerned(one.seq)) && refresh();

  live.on("stale", () => (problem.isConnected || shown.length) && refresh(), signal);
  live.on("message_changed", (e) => check(e.chat_id, (seq) => seq === e.message.seq), signal);
  live.on("trimmed", (e) => check(e.chat_id, (seq) => seq < e.first_seq), signal);
  chats.on("gone", ({ id }) => check(id, () => true), signal);
  return refresh;
}

/** @param {string | null} time */
export const timeOrNever = (time) => (time ? Date.parse(time) : Infinity);
