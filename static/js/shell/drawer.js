import { delegate } from "../dom.js";

const OPENER = "[data-action=open-sidebar]";

/** On a phone the sidebar slides in over the page. */
export class Drawer {
  #sidebar;
  #main;

  constructor(sidebar, main) {
    this.#sidebar = sidebar;
    this.#main = main;
    delegate("click", OPENER, () => this.#set(true));
    sidebar.parentElement.addEventListener(
      "click",
      (event) => event.target === event.currentTarget && this.#set(false),
    );
    sidebar.addEventListener("keydown", (event) => event.key === "Escape" && this.#set(false));
    matchMedia("(max-width: 760px)").addEventListener("change", () => this.#set(false));
  }

  #set(open) {
    if (open === this.#main.inert) return;
    const opener = document.querySelector(OPENER);
    document.body.classList.toggle("sidebar-open", open);
    this.#main.inert = open;
    opener.setAttribute("aria-expanded", open);
    (open ? this.#sidebar.querySelector("a") : opener).focus();
  }
}
