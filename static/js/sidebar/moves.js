// Moving a chat or a section by one step, from a menu or a key.
import { find, findAll } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { afterStep, sections } from "../stores/sections.js";
import { toastError } from "../toast.js";

let moving = Promise.resolve();

/**
 * A step starts from where the one before it ended, however fast the keys come.
 * @param {() => Promise<void>} move
 */
const inTurn = (move) => (moving = moving.then(move).catch(toastError));

/** @template Id @param {string} name @param {Id[]} ids @param {Id} id */
function announce(name, ids, id) {
  const values = { name, place: ids.indexOf(id) + 1, total: ids.length };
  const text = interpolate(gettext("%(name)s: place %(place)s of %(total)s"), values);
  find(document, "#sidebar-status").textContent = text;
}

/** What shows, since a step past a hidden neighbour would seem to do nothing. */
export const shownSections = () =>
  findAll(document, "[data-section-id]:not(.unused)").map((one) => one.dataset.sectionId ?? "");

/**
 * Empty unless the chat is in a section that the user puts in order.
 * @param {Chat} chat
 */
export function shownNeighbours(chat) {
  const section = sections.holding(chat.id);
  const links = section ? findAll(document, `[data-section="${section.id}"] [data-chat-id]`) : [];
  return links.map((link) => Number(link.dataset.chatId));
}

/** @param {Chat} chat @param {number} step */
export const stepChat = (chat, step) =>
  inTurn(async () => {
    const before = afterStep(shownNeighbours(chat), chat.id, step);
    if (before === undefined) return;
    await sections.place(chat.id, sections.holding(chat.id)?.id ?? null, before);
    announce(chat.title, shownNeighbours(chat), chat.id);
  });

/** @param {{id: string, name: string}} section @param {number} step */
export const stepSection = ({ id, name }, step) =>
  inTurn(async () => {
    const before = afterStep(shownSections(), id, step);
    if (before === undefined) return;
    await sections.change(id, { before });
    announce(name, shownSections(), id);
  });
