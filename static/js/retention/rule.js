// The open chat's rule, kept fresh for the header and the dialog.
import { api, ignoreApiError } from "../api.js";
import { chatPath, currentChat } from "../chat/current.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";

const PAUSE_MS = 500;

/** Emits `change` with the reply of GET /chats/ID/retention. */
export const ruleEvents = new Emitter();

export async function loadRule() {
  const rule = await api.get(chatPath("/retention"));
  ruleEvents.emit("change", rule);
  return rule;
}

export const refreshRule = coalesce(() => loadRule().catch(ignoreApiError), PAUSE_MS);

export function followRule() {
  const refreshOwn = (event) => event.chat_id === currentChat.id && refreshRule();
  live.on("stale", refreshRule);
  for (const type of ["retention_changed", "chat_changed", "trimmed"]) live.on(type, refreshOwn);
  live.on("message", (event) => event.message.code?.startsWith("retention_") && refreshOwn(event));
}
