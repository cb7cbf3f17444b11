// Keys and menus in the chat list.
import { delegate, findAll, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { sections } from "../stores/sections.js";
import { stepChat, stepSection } from "./moves.js";
/** @import { ChatList } from "./chat-list.js" */

const STOPS = ".sidebar-link, .section-toggle, summary";
/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

/** @param {Element} element */
export function chatAt(element) {
  const link = element.closest(".chat-row")?.firstElementChild;
  return chats.get(Number(link?.getAttribute("data-chat-id")));
}

/** @param {Element} element */
export function sectionAt(element) {
  const id = element.closest("[data-section-id]")?.getAttribute("data-section-id");
  return sections.all.find((section) => section.id === id);
}

/** @param {HTMLElement} anchor In a chat's row, or in a section's heading. */
async function openMenuAt(anchor) {
  const { openChatMenu, openSectionMenu } = await import("./menus.js");
  const [chat, section] = [chatAt(anchor), sectionAt(anchor)];
  // The menu gives the focus back to where it was, which for a chat should be its link.
  const home = anchor.closest(".chat-row")?.querySelector("a") ?? anchor;
  home.focus({ preventScroll: true });
  if (chat) openChatMenu(anchor.closest(".chat-row")?.querySelector(".row-menu") ?? anchor, chat);
  else if (section) openSectionMenu(anchor, section);
}

/** @param {HTMLElement} box @param {HTMLElement} stop @param {KeyboardEvent} event */
function pressed(box, stop, event) {
  const [step, chat] = [STEPS[event.key], chatAt(stop)];
  const section = stop.matches(".section-toggle") && sectionAt(stop);
  if (event.shiftKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowRight" && !event.altKey && (chat || section)) openMenuAt(stop);
  else if (!step) return;
  else if (!event.altKey) {
    const stops = findAll(box, STOPS).filter((one) => one.checkVisibility());
    stops[stops.indexOf(stop) + step]?.focus();
  } else if (chat) stepChat(chat, step);
  else if (section) stepSection(section, step);
  event.preventDefault();
}

/** @param {ChatList} list */
export function listenForArranging(list) {
  const { box } = list;
  // One button serves every row: it goes to the one that is pointed at, has the focus, or is open.
  const label = gettext("Options for this chat");
  const button = iconButton("more", label, () => openMenuAt(button), "small row-menu");
  button.tabIndex = -1;
  /** @param {Element | undefined} row */
  const offerIn = (row) =>
    button.parentElement !== row && button.ariaExpanded !== "true" && row?.append(button);

  delegate("mouseover", ".chat-row", offerIn, box);
  delegate("focusin", ".chat-row", offerIn, box);
  list.on("change", () => matchMedia("(hover: none)").matches && offerIn(list.openRow?.element));
  delegate("click", ".section-menu", openMenuAt, box);
  delegate("keydown", STOPS, (stop, event) => pressed(box, stop, event), box);
  delegate(
    "contextmenu",
    "[data-chat-id], .section-toggle",
    (stop, event) => {
      event.preventDefault();
      // Where this event comes with the button still down, its release would close the menu.
      if (!event.buttons) openMenuAt(stop);
      else addEventListener("pointerup", () => setTimeout(openMenuAt, 0, stop), { once: true });
    },
    box,
  );
}
