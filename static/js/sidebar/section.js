import { el, fill, icon, iconButton } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { sections } from "../stores/sections.js";
import { toastError } from "../toast.js";
import { arrange } from "./rows.js";
/** @import { Section } from "../stores/sections.js" */

/** @param {string} action @param {string} label */
function plusButton(action, label) {
  const button = iconButton("plus", label, () => {}, "small");
  button.dataset.action = action;
  return button;
}

/** @param {string} action @param {string} iconName @param {string} label */
function lastLink(action, iconName, label, classes = "") {
  const attributes = { type: "button", class: `sidebar-link faint ${classes}` };
  return el("button", { ...attributes, "data-action": action }, icon(iconName), label);
}

/**
 * What a kind of section has beside its heading, and after its chats.
 * @param {string} kind
 */
function extrasOf(kind) {
  if (kind === "channels" && page.me.guest) return [null, null];
  if (kind === "channels")
    return [
      plusButton("new-channel", gettext("New channel")),
      lastLink("browse-channels", "globe", gettext("Browse channels")),
    ];
  if (kind === "people")
    return [
      plusButton("new-chat", gettext("New chat")),
      lastLink("new-chat", "user-plus", gettext("Write to someone"), "if-empty"),
    ];
  const hint = gettext("Drag a chat here, or use its menu.");
  return [null, el("p", { class: "section-hint if-empty" }, hint)];
}

/** A heading that folds, with its list. */
export class SectionView {
  #toggle = el("button", { type: "button", class: "section-toggle", draggable: "true" });
  #menuButton = el("button", { type: "button", class: "icon-button small section-menu" });
  #section;

  /** @param {Section} section */
  constructor(section) {
    const [plus, last] = extrasOf(section.kind);
    const name = el("h2", { class: "grow" }, this.#toggle);
    this.#section = section;
    this.list = el("ul", { class: "plain-list", "data-section": section.id });
    this.element = el(
      "div",
      { class: "sidebar-section", "data-section-id": section.id },
      el("div", { class: "sidebar-heading" }, name, this.#menuButton, plus),
      this.list,
      last,
    );
    fill(this.#menuButton, icon("more")).ariaHasPopup = "menu";
    this.#toggle.addEventListener("click", () => {
      const { id, collapsed } = this.#section;
      sections.change(id, { collapsed: !collapsed }).catch(toastError);
    });
    this.#showHeading();
  }

  /** @param {Section} section @param {HTMLElement[]} rows @param {boolean} hasChats */
  show(section, rows, hasChats) {
    if (section !== this.#section) {
      this.#section = section;
      this.#showHeading();
    }
    this.element.classList.toggle("unused", section.kind === "favourites" && !hasChats);
    arrange(this.list, rows);
  }

  #showHeading() {
    const { name, collapsed } = this.#section;
    fill(this.#toggle, el("span", { class: "truncate" }, name), icon("chevron-right"));
    this.#toggle.setAttribute("aria-expanded", String(!collapsed));
    this.element.classList.toggle("collapsed", collapsed);
    const label = interpolate(gettext("Options for %(name)s"), { name });
    this.#menuButton.title = label;
    this.#menuButton.setAttribute("aria-label", label);
  }
}
