import { ignoreApiError } from "../api.js";
import { fill, find, findAll } from "../dom.js";
import { statusInWords } from "../hours/words.js";
import { gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { setTitle } from "../shell/title.js";
import { chats } from "../stores/chats.js";
import { formatTime, timeZone } from "../time.js";
import { kindBadge, chatSymbol, presenceOf } from "./identity.js";

const PRESENCE_EVERY_MS = 30_000;

/** @param {Chat} chat */
function subtitle({ peer, topic }) {
  if (!peer) return topic;
  const status = peer.is_active && statusInWords(peer.reach.status);
  const presence = [presenceOf(peer), status].filter(Boolean).join(" · ");
  const theirTime = formatTime(Date.now(), peer.time_zone || timeZone);
  if (!peer.is_active || theirTime === formatTime(Date.now())) return presence;
  return `${presence} · ${interpolate(gettext("%(time)s local time"), { time: theirTime })}`;
}

/** @param {Chat} chat */
function beginning({ kind }) {
  if (kind === "saved")
    return gettext("Notes, links and reminders for yourself. Nobody else sees them.");
  if (kind === "direct") return gettext("This is the very beginning of your conversation.");
  return gettext("This is the very beginning of this chat.");
}

/**
 * The chat's name, and its topic or the other person's presence.
 * @param {HTMLElement} root
 * @param {Chat} chat
 * @param {AbortSignal} signal
 */
export function showHeader(root, chat, signal) {
  const line = find(root, ".chat-subtitle");
  let shown = "";

  function show() {
    const { title, peer } = chat;
    const state = JSON.stringify([title, chat.private, peer?.avatar, peer?.guest, subtitle(chat)]);
    if (state === shown) return;
    if (shown) setTitle(chat.title);
    shown = state;
    const badge = kindBadge(peer);
    fill(line, badge && [badge, " "], subtitle(chat)).title = subtitle(chat);
    for (const symbol of findAll(root, ".chat-symbol")) fill(symbol, chatSymbol(chat));
    for (const name of findAll(root, "[data-chat-title]")) name.textContent = chat.title;
  }

  find(root, ".search-here", "a").href = `/search?chat_id=${chat.id}`;
  find(root, ".if-complete").textContent = beginning(chat);
  chats.on("change", show, signal);
  show();
  if (!chat.peer) return;
  const askPresence = () =>
    !document.hidden && live.state === "online" && chats.refresh(chat.id).catch(ignoreApiError);
  const timer = setInterval(askPresence, PRESENCE_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
