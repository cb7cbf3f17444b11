import { chatSymbol } from "../chat/identity.js";
import { el, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { toast, toastError } from "../toast.js";

/**
 * A chat's name, as a link to a place in it.
 * @param {number} chatId
 * @param {string} href
 */
export function placeLink(chatId, href) {
  const chat = chats.get(chatId);
  return el(
    "a",
    { class: "place-link", href },
    chat ? chatSymbol(chat, "small") : icon("chat"),
    el("span", { class: "truncate" }, chat?.title ?? gettext("Show in the chat")),
  );
}

/** @param {string} text @param {() => Promise<unknown>} undo */
export function offerUndo(text, undo) {
  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget }) =>
    undo().then(() => currentTarget.closest(".alert")?.remove(), toastError);
  toast([
    text,
    " ",
    el("button", { type: "button", class: "link-button", onclick }, gettext("Undo")),
  ]);
}

/**
 * A plain key that is not meant for a field, a menu or a dialog. It goes by its place on the
 * keyboard, so that it works in any layout.
 * @param {KeyboardEvent} event
 */
export function plainKey({ code, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const isTaken = target instanceof Element && target.closest("form, dialog, [popover]");
  return isTaken || ctrlKey || metaKey || altKey || shiftKey ? "" : code;
}
