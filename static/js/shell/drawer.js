import { delegate, find } from "../dom.js";
import { router } from "../router.js";

const OPENER = "[data-action=open-sidebar]";

/** On a phone the sidebar slides in over the page. */
export class Drawer {
  #sidebar;
  #main;
  /** @type {HTMLElement | null} */
  #opener = null;

  /** @param {HTMLElement} sidebar @param {HTMLElement} main */
  constructor(sidebar, main) {
    this.#sidebar = sidebar;
    this.#main = main;
    delegate("click", OPENER, (opener) => {
      this.#opener = opener;
      this.#set(true);
    });
    sidebar.parentElement?.addEventListener(
      "click",
      (event) => event.target === event.currentTarget && this.#set(false),
    );
    sidebar.addEventListener("keydown", (event) => event.key === "Escape" && this.#set(false));
    matchMedia("(max-width: 760px)").addEventListener("change", () => this.#set(false));
    router.on("change", () => this.#set(false));
  }

  /** @param {boolean} open */
  #set(open) {
    if (open === this.#main.inert) return;
    document.body.classList.toggle("sidebar-open", open);
    this.#main.inert = open;
    this.#opener?.setAttribute("aria-expanded", String(open));
    const opener = this.#opener?.checkVisibility() ? this.#opener : this.#main;
    (open ? find(this.#sidebar, "a") : opener).focus({ preventScroll: true });
  }
}
