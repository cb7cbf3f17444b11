// Which chats each part of the sidebar holds, and in what order.
import { language } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { sections } from "../stores/sections.js";

const collator = new Intl.Collator(language, { numeric: true });

/** @param {Chat} chat */
export const isMovable = (chat) => !chat.archived && chat.kind !== "saved";

/** @param {Chat} chat */
export const usualSection = (chat) => (chat.kind === "channel" ? "channels" : "people");

/**
 * A section's id, or `archived` or `saved`.
 * @param {Chat} chat
 */
export function placeOf(chat) {
  if (!isMovable(chat)) return chat.archived ? "archived" : "saved";
  return sections.holding(chat.id)?.id ?? usualSection(chat);
}

/**
 * One's own order stands. Otherwise channels stay where the hand expects them, people rise as they
 * write, and what is muted sinks.
 * @param {string} place
 * @returns {(one: Chat, other: Chat) => number}
 */
function orderIn(place) {
  const ids = sections.all.find(({ id }) => id === place)?.chat_ids ?? [];
  const positions = new Map(ids.map((id, position) => [id, position]));
  if (ids.length)
    return (one, other) => (positions.get(one.id) ?? 0) - (positions.get(other.id) ?? 0);
  return (one, other) =>
    Number(one.muted) - Number(other.muted) ||
    (place === "people" ? 0 : collator.compare(one.title, other.title));
}

export function chatsByPlace() {
  /** @type {Map<string, Chat[]>} */
  const byPlace = new Map();
  for (const chat of chats.all) {
    const place = placeOf(chat);
    if (!byPlace.get(place)?.push(chat)) byPlace.set(place, [chat]);
  }
  for (const [place, listed] of byPlace) listed.sort(orderIn(place));
  return byPlace;
}
