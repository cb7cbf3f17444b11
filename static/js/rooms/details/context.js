// What the tabs of the details dialog share.
import { api, messageOf } from "../../api.js";
import { fill, find, findAll, icon } from "../../dom.js";
import { page } from "../../page.js";
import { chats } from "../../stores/chats.js";

export class Details {
  /** @type {unknown} */
  #reported = null;

  /** @param {Chat} chat @param {HTMLDialogElement} dialog */
  constructor(chat, dialog) {
    this.chat = chat;
    this.dialog = dialog;
    this.isChannel = chat.kind === "channel";
    this.hasMembers = this.isChannel || chat.kind === "group";
  }

  // These two only decide what is offered; chat/rooms/access.py decides what is allowed.
  get iOwn() {
    return this.hasMembers && (page.me.is_staff || this.chat.role === "owner");
  }

  get iManage() {
    return this.iOwn || this.chat.role === "admin";
  }

  /** @param {string} name */
  part(name) {
    return find(this.dialog, `[data-part=${name}]`);
  }

  /** @param {string} name */
  panel(name) {
    return find(this.dialog, `[data-panel=${name}]`);
  }

  /** @param {Partial<Schemas["ChatChange"]>} changes */
  async change(changes) {
    await api.patch(`/chats/${this.chat.id}`, changes);
    await chats.refresh(this.chat.id);
  }

  /**
   * Runs `work` and shows its error inside the dialog, which would cover a toast.
   * @param {() => unknown} work
   */
  async attempt(work) {
    this.part("problem").hidden = true;
    try {
      await work();
    } catch (error) {
      this.report(error);
    }
  }

  /** @param {unknown} error */
  report(error) {
    this.#reported = error;
    fill(this.part("problem"), icon("alert"), messageOf(error)).hidden = false;
  }

  /** Hides an error that is over, unless another has taken its place. @param {unknown} error */
  withdraw(error) {
    if (error === this.#reported) this.part("problem").hidden = true;
  }
}

/**
 * Like `fill`, but leaves alone what has not changed, and keeps the focus on the control in the
 * same place.
 * @param {HTMLElement} element
 * @param {Content[]} children
 */
export function redraw(element, ...children) {
  const fresh = fill(/** @type {HTMLElement} */ (element.cloneNode()), children);
  if (fresh.isEqualNode(element)) return;
  const controls = () => findAll(element, "button, input");
  const focused = controls().findIndex((control) => control === document.activeElement);
  fill(element, [...fresh.childNodes]);
  if (focused >= 0) (controls()[focused] ?? element.closest("dialog"))?.focus();
}
