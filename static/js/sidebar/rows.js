import { el, fill, findAll } from "../dom.js";
import { chatUrl } from "../stores/chats.js";

/**
 * Makes these the children of `parent`, leaving alone those that are in place.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
export function arrange(parent, wanted) {
  const staying = new Set(wanted);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Moving an element takes the focus from it. This gives it back.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true });
}

/**
 * Makes a short list outside the sidebar hold a link for each chat, keeping the links that it has.
 * @param {HTMLElement} list
 * @param {Chat[]} shown
 * @param {(chat: Chat) => {classes: string, content: Content}} describe
 */
export function showRows(list, shown, describe) {
  const links = new Map(findAll(list, "a").map((link) => [Number(link.dataset.chatId), link]));
  const rows = shown.map((chat) => {
    const link = links.get(chat.id) ?? el("a", { href: chatUrl(chat), "data-chat-id": chat.id });
    const { classes, content } = describe(chat);
    fill(link, content).className = classes;
    return link.parentElement ?? el("li", {}, link);
  });
  keepingFocus(() => arrange(list, rows));
}
