import { gettext, interpolate } from "../i18n.js";
import { authorName } from "../messages/body.js";
import { page } from "../page.js";
import { onChatEvent } from "./sync.js";

/**
 * Tells screen readers of arrivals. As a live region, the timeline would also read out every page
 * it loads.
 */
export function announceArrivals(region) {
  onChatEvent(["message"], ({ message }) => {
    if (message.kind !== "text" || message.author_id === page.me.id) return;
    region.textContent = interpolate(gettext("New message from %(name)s"), {
      name: authorName(message),
    });
  });
}
