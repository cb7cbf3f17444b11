// @ts-nocheck
// What the tabs of the details dialog share.
import { api } from "../../api.js";
import { fill, icon } from "../../dom.js";
import { page } from "../../page.js";
import { chats } from "../../stores/chats.js";

export function detailsOf(chat, dialog) {
  const part = (name) => dialog.querySelector(`[data-part=${name}]`);
  const panel = (name) => dialog.querySelector(`[data-panel=${name}]`);
  const refreshChat = () => chats.refresh(chat.id);
  const changeChat = (changes) => api.patch(`/chats/${chat.id}`, changes).then(refreshChat);

  // These only decide what is offered; chat/rooms/access.py decides what is allowed.
  const isChannel = chat.kind === "channel";
  const hasMembers = isChannel || chat.kind === "group";
  const iOwn = () => hasMembers && (page.me.is_staff || chat.role === "owner");
  const iManage = () => iOwn() || chat.role === "admin";

  /** Runs `work` and shows its error inside the dialog, which would cover a toast. */
  async function attempt(work) {
    part("problem").hidden = true;
    try {
      await work();
    } catch (error) {
      fill(part("problem"), icon("alert"), error.message).hidden = false;
    }
  }

  return {
    chat,
    part,
    panel,
    refreshChat,
    changeChat,
    isChannel,
    hasMembers,
    iOwn,
    iManage,
    attempt,
  };
}

/**
 * Like `fill`, but leaves alone what has not changed, and keeps the focus on the control in the
 * same place.
 */
export function redraw(element, ...children) {
  const fresh = fill(element.cloneNode(), children);
  if (fresh.isEqualNode(element)) return;
  const controls = () => [...element.querySelectorAll("button, input")];
  const focused = controls().indexOf(document.activeElement);
  fill(element, [...fresh.childNodes]);
  if (focused >= 0) (controls()[focused] ?? element.closest("dialog")).focus();
}
