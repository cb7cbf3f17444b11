// What the tabs of the details dialog share.
import { currentChat } from "../../chat/current.js";
import { fill, icon } from "../../dom.js";
import { page } from "../../page.js";

export const dialog = document.getElementById("chat-details");
export const part = (name) => dialog.querySelector(`[data-part=${name}]`);
export const panel = (name) => dialog.querySelector(`[data-panel=${name}]`);

// These only decide what is offered; chat/rooms/access.py decides what is allowed.
export const isChannel = currentChat.kind === "channel";
export const hasMembers = isChannel || currentChat.kind === "group";
export const iOwn = () => hasMembers && (page.me.is_staff || currentChat.role === "owner");
export const iManage = () => iOwn() || currentChat.role === "admin";

/** Runs `work` and shows its error inside the dialog, which would cover a toast. */
export async function attempt(work) {
  part("problem").hidden = true;
  try {
    await work();
  } catch (error) {
    fill(part("problem"), icon("alert"), error.message).hidden = false;
  }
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
  if (focused >= 0) (controls()[focused] ?? dialog).focus();
}
