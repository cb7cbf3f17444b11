import { authorName } from "../messages/body.js";
import { page } from "../page.js";
import { onChatEvent } from "./sync.js";

/** Reads out arriving messages. The timeline cannot be the live region: it would also read out every page loaded. */
export class Announcer {
  constructor(region) {
    onChatEvent(["message"], ({ message }) => {
      if (message.kind === "text" && message.author_id !== page.me.id) region.textContent = `${authorName(message)}: ${message.text}`;
    });
    // Deleted and pruned text must not linger here.
    onChatEvent(["message_changed", "trimmed"], () => region.replaceChildren());
  }
}
