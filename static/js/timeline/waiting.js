import { gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { outbox } from "../stores/outbox.js";
/** @import { Shown } from "../messages/row.js" */
/** @import { Conversation } from "../stores/conversations.js" */
/** @import { Entry } from "../stores/outbox.js" */

/** @param {Entry} entry */
function delay({ uploads, problem }) {
  if (uploads) return gettext("Goes out when its files have been uploaded.");
  return problem && interpolate(gettext("Not sent yet: %(reason)s"), { reason: problem });
}

/**
 * The conversation's part of the outbox, shaped like messages whose seq is 0.
 * @param {Pick<Conversation, "chat" | "thread">} conversation
 */
export function waitingMessages({ chat, thread }) {
  const entries = outbox.waitingIn(chat.id).filter((entry) => entry.thread === thread);
  return entries.map((entry) => {
    /** @type {Partial<Shown>} */
    const message = {
      seq: 0,
      client_id: entry.client_id,
      delay: delay(entry),
      kind: "text",
      text: entry.text,
      files: entry.files,
      author_id: page.me.id,
      author_name: page.me.name,
      author_avatar: page.me.avatar,
      reactions: {},
      sent_at: new Date(entry.queued_at).toISOString(),
    };
    return /** @type {Shown} */ (message);
  });
}
