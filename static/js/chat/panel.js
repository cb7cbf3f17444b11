import { find, fromTemplate } from "../dom.js";

/** What lies beside a chat's main view, or over it on a narrow screen. */
export class Panel {
  element = fromTemplate("panel-template");
  #opener = document.activeElement;
  #end = new AbortController();
  signal = this.#end.signal;

  /**
   * @param {HTMLElement} parent
   * @param {() => unknown} [close] What its button and Escape do, if more than to end it.
   */
  constructor(parent, close = () => this.end()) {
    const button = find(this.element, ".close-panel");
    button.addEventListener("click", close);
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented && !event.isComposing) close();
    });
    parent.append(this.element);
    button.focus();
  }

  /** @param {string} text */
  set title(text) {
    this.element.ariaLabel = find(this.element, "h2").textContent = text;
  }

  get coversChat() {
    return getComputedStyle(this.element).position === "absolute";
  }

  end() {
    const hadFocus = this.element.contains(document.activeElement);
    this.#end.abort();
    this.element.remove();
    if (hadFocus && this.#opener instanceof HTMLElement)
      this.#opener.focus({ preventScroll: true });
  }
}
