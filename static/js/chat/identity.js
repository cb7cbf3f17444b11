import { el, icon } from "../dom.js";
import { gettext } from "../i18n.js";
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

/** @param {Schemas["Peer"]} peer */
export function presenceOf({ is_active, is_deleted, online }) {
  if (!is_active) return is_deleted ? "" : gettext("Deactivated: nobody reads this for now");
  return online ? gettext("Online") : gettext("Away");
}

/**
 * Marks a bot or a guest. Either may take any name, so this goes wherever one is shown.
 * @param {{is_bot: boolean, guest?: boolean} | null | undefined} person
 */
export function kindBadge(person) {
  const kind = person?.is_bot ? gettext("Bot") : person?.guest && gettext("Guest");
  return kind ? el("span", { class: "badge neutral" }, kind) : null;
}
