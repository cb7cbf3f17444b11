// @ts-nocheck
import { el, fill } from "../dom.js";
import { chatUrl } from "../stores/chats.js";

export function drawRow(link, { classes, content }) {
  const fresh = el("span", {}, content);
  link.className = classes;
  if (link.innerHTML !== fresh.innerHTML) fill(link, [...fresh.childNodes]);
}

/**
 * Makes `list` hold a link for each chat, keeping the links that it has: the one with the focus
 * must not lose it.
 * `describe(chat)` gives `{classes, content}`.
 */
export function showRows(list, shownChats, describe) {
  const links = new Map(
    [...list.querySelectorAll("a")].map((link) => [Number(link.dataset.chatId), link]),
  );
  const rows = shownChats.map((chat) => {
    const link =
      links.get(chat.id) ??
      el("li", {}, el("a", { href: chatUrl(chat), "data-chat-id": chat.id })).firstChild;
    drawRow(link, describe(chat));
    return link.parentElement;
  });
  if (
    rows.length === list.children.length &&
    rows.every((row, index) => row === list.children[index])
  )
    return;
  const focused = document.activeElement;
  fill(list, rows);
  if (list.contains(focused)) focused.focus({ preventScroll: true });
}
