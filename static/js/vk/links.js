// The reader's channels that are linked to VK, and their desks in the sidebar.
import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { el, fill, find, findAll, icon } from "../dom.js";
import { formatNumber, gettext, interpolate, pgettext } from "../i18n.js";
import { live } from "../live.js";
import { readJson } from "../page.js";
import { chats } from "../stores/chats.js";

const PAUSE_MS = 2000;

/** @type {Schemas["VkLink"][]} */
let links = readJson("vk-links");
/** @type {Map<number, HTMLElement>} */
const rows = new Map();

/** @param {number} chatId */
export const linkOf = (chatId) => links.find((link) => link.chat_id === chatId);

/** @param {number} chatId */
export const hasDesk = (chatId) => Boolean(linkOf(chatId)?.has_desk);

/** @param {number} chatId */
export const deskUrl = (chatId) => `/chats/${chatId}/desk`;

/** @param {number} chatId @param {number} thread */
const isWaiting = (chatId, thread) => Boolean(linkOf(chatId)?.waiting_threads.includes(thread));

/**
 * For the first message of a customer's thread, whose count of replies includes the notes.
 * @param {number} chatId
 * @param {number} thread
 */
export function waitingSign(chatId, thread) {
  const place = { "data-vk-chat": chatId, "data-vk-thread": thread };
  const look = { class: "badge warning outside-desk", hidden: !isWaiting(chatId, thread) };
  return el("span", { ...place, ...look }, pgettext("one conversation", "Waiting"));
}

export async function loadLinks() {
  ({ links } = await api.get("/vk/links"));
  draw();
}

function draw() {
  for (const sign of findAll(document, "[data-vk-thread]"))
    sign.hidden = !isWaiting(Number(sign.dataset.vkChat), Number(sign.dataset.vkThread));
  for (const [chatId, row] of rows) if (!hasDesk(chatId)) rows.delete(chatId) && row.remove();
  for (const { chat_id, has_desk, waiting } of links) {
    const chat = chats.get(chat_id);
    if (!has_desk || !chat) continue;
    const row = rows.get(chat_id) ?? el("a", { class: "sidebar-link", href: deskUrl(chat_id) });
    if (!rows.has(chat_id)) find(document, "#chat-list [data-section=saved]").before(row);
    rows.set(chat_id, row);
    fill(
      row,
      icon("users"),
      el("span", { class: "grow truncate" }, interpolate(gettext("Desk: %(title)s"), chat)),
      waiting > 0 && el("span", { class: "badge count" }, formatNumber(waiting)),
    );
  }
}

const refresh = coalesce(() => loadLinks().catch(ignoreApiError), PAUSE_MS);

for (const type of /** @type {const} */ (["message", "message_changed", "trimmed", "chat_changed"]))
  live.on(type, ({ chat_id }) => linkOf(chat_id) && refresh());
for (const type of /** @type {const} */ (["left", "vk_desk_changed"]))
  live.on(type, refresh);
live.on("stale", () => links.length && refresh());
// Not by the event `joined`, which a tab misses while it connects.
const met = new Set(chats.all.map(({ id }) => id));
chats.on("gone", ({ id }) => met.delete(id));
chats.on("fetched", ({ id, kind }) => {
  if (kind === "channel" && !met.has(id)) refresh();
  met.add(id);
  if (linkOf(id)) draw();
});
draw();
