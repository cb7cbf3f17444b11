import { findAll } from "../dom.js";
import { inboxCount } from "../inbox/count.js";
import { navigate } from "../router.js";
import { chats, chatUrl, needsAttention } from "../stores/chats.js";

const IS_APPLE = /Mac|iP/.test(navigator.platform);
/** @type {Record<string, string>} */
const PUNCTUATION = { Slash: "/", Period: "." };

/** @param {string} keys */
export const keyLabel = (keys) => (IS_APPLE ? keys.replace("Ctrl", "⌘").replace("Alt", "⌥") : keys);

/**
 * Such as "Ctrl Shift F". In a layout without Latin letters, a key goes by its place on the
 * keyboard.
 * @param {KeyboardEvent} event
 */
function combination(event) {
  const typed = /^[ -~]+$/.test(event.key)
    ? event.key
    : (PUNCTUATION[event.code] ?? event.code.replace("Key", ""));
  // Some layouts need Shift to type "/" at all.
  const shifted = event.shiftKey && /^[a-z]/i.test(typed);
  const held = [
    (IS_APPLE ? event.metaKey : event.ctrlKey) && "Ctrl",
    event.altKey && "Alt",
    shifted && "Shift",
  ];
  return [...held, typed.length === 1 ? typed.toUpperCase() : typed].filter(Boolean).join(" ");
}

/**
 * Opens the nearest unread chat below (1) or above (-1) the open one in the sidebar, or else
 * the inbox, if a thread waits there.
 * @param {number} direction
 */
function openUnread(direction) {
  const listed = findAll(document, "#chat-list [data-chat-id]").map((link) =>
    chats.get(Number(link.dataset.chatId)),
  );
  if (direction < 0) listed.reverse();
  const here = listed.findIndex((chat) => chat && chatUrl(chat) === location.pathname);
  const next = [...listed.slice(here + 1), ...listed.slice(0, Math.max(0, here))].find(
    (chat) => chat && needsAttention(chat),
  );
  if (next) navigate(chatUrl(next));
  else if (inboxCount()) navigate("/");
}

/** @param {Record<string, () => unknown>} actions */
export function listenForShortcuts(actions) {
  /** @type {Record<string, () => unknown>} */
  const shortcuts = {
    "Ctrl K": actions.switcher,
    "Ctrl Shift K": actions["new-chat"],
    "Ctrl Shift L": actions["browse-channels"],
    "Ctrl Shift F": () =>
      navigate(document.querySelector(".search-here")?.getAttribute("href") ?? "/search"),
    "Ctrl .": () => findAll(document, "[data-action=chat-details]")[0]?.click(),
    "Alt Shift H": () => navigate("/"),
    "Alt Shift U": () => navigate("/unread"),
    "Ctrl /": actions.help,
    "Alt Shift ArrowDown": () => openUnread(1),
    "Alt Shift ArrowUp": () => openUnread(-1),
  };
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    // Autofill sends key events without a key.
    const run = event.key && shortcuts[combination(event)];
    if (!run || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat && !document.querySelector("dialog[open]")) run();
  };
  addEventListener("keydown", pressed, { capture: true });
}
