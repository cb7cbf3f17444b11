import { avatar, icon } from "../dom.js";

/** The peer's avatar for a direct chat, else an icon for the chat's kind. */
export function chatSymbol(chat, size = "") {
  if (chat.peer) return avatar(chat.peer, size);
  return icon({ saved: "bookmark", group: "users" }[chat.kind] ?? (chat.private ? "lock" : "hash"));
}
