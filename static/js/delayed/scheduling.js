// Making a scheduled message or a reminder: once, however often it is asked for.
import { api } from "../api.js";
import { gettext, interpolate } from "../i18n.js";
import { newClientId } from "../stores/outbox.js";
import { toast } from "../toast.js";
import { dueInWords } from "./conditions.js";
import { repeatInWords } from "./preview.js";
/** @import { Draft } from "../stores/drafts.js" */
/** @import { Entry } from "./store.js" */

/** @typedef {{send_at: string, repeat?: string | null, latest?: string, unless_reply?: boolean}} Chosen */

/** @type {Map<string, string>} Client ids, by what is scheduled, until a reply has confirmed it. */
const unconfirmed = new Map();

/**
 * A request whose reply was lost may have been stored. Its retry finds that entry, and gives it
 * the time that was chosen last.
 * @param {object} what
 * @param {Chosen} when
 * @param {(client_id: string) => Promise<Entry>} create
 */
async function once(what, when, create) {
  const key = JSON.stringify(what);
  const earlier = unconfirmed.get(key);
  const clientId = earlier ?? newClientId();
  unconfirmed.set(key, clientId);
  let entry = await create(clientId);
  if (entry.status === "cancelled") {
    unconfirmed.delete(key);
    return once(what, when, create);
  }
  if (earlier && entry.status !== "sent")
    entry = await api.patch(`/delayed/${entry.id}?version=${entry.version}`, {
      repeat: null,
      unless_reply: false,
      ...when,
    });
  unconfirmed.delete(key);
  return entry;
}

/** @param {Entry} entry @param {string} text */
function confirm(entry, text) {
  if (entry.status === "sent") return toast(gettext("It has already been sent."), "info");
  const time = [dueInWords(entry), repeatInWords(entry)].filter(Boolean).join(" · ");
  toast(interpolate(text, { time }));
}

/** @param {Draft} draft @param {Chosen} when */
export async function scheduleDraft(draft, when) {
  const read = () => ({ chat_id: draft.chatId, ...draft.payload() });
  const message = read();
  const entry = await once(message, when, (client_id) =>
    api.post("/delayed", { ...message, ...when, client_id }),
  );
  // Whatever was typed meanwhile stays.
  if (JSON.stringify(read()) === JSON.stringify(message)) draft.clear();
  confirm(entry, gettext("Scheduled: %(time)s."));
}

/** @param {Message} message @param {Chosen} when */
export async function scheduleReminder({ chat_id, seq }, { send_at, unless_reply = false }) {
  const entry = await once({ chat_id, seq }, { send_at, unless_reply }, (client_id) =>
    api.post("/delayed/reminders", { chat_id, seq, send_at, unless_reply, client_id }),
  );
  const text = unless_reply
    ? gettext("If nobody answers, you will be reminded in Saved messages: %(time)s.")
    : gettext("You will be reminded in Saved messages: %(time)s.");
  confirm(entry, text);
}
