import { icon } from "../dom.js";
import { avatar } from "../person.js";

/**
 * The peer's avatar for a direct chat, else an icon for the chat's kind.
 * @param {{kind?: string, private?: boolean, peer?: Chat["peer"]}} chat
 */
export function chatSymbol(chat, size = "") {
  if (chat.peer) return avatar(chat.peer, size);
  if (chat.kind === "saved") return icon("bookmark");
  if (chat.kind === "group") return icon("users");
  return icon(chat.private ? "lock" : "hash");
}
