import { gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { authorName } from "../messages/body.js";
import { page } from "../page.js";
/** @import { Conversation } from "../stores/conversations.js" */

/**
 * Tells screen readers of arrivals. As a live region, the timeline would also read out every page
 * it loads.
 * @param {HTMLElement} region
 * @param {Conversation} conversation
 * @param {AbortSignal} signal
 */
export function announceArrivals(region, { chat, history }, signal) {
  /** @param {ServerEvents["message"]} event */
  const announce = ({ message }) => {
    if (message.kind !== "text" || message.author_id === page.me.id || !history.belongs(message))
      return;
    region.textContent = interpolate(gettext("New message from %(name)s"), {
      name: authorName(message),
    });
  };
  live.onChat(chat.id, ["message"], announce, signal);
}
