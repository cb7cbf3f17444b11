// A person's name and avatar, which follow a change of profile wherever they are shown.
import { el, findAll } from "./dom.js";
import { people } from "./stores/people.js";

const AVATAR_TONES = 8;

/** @typedef {{id: number | null, name: string, avatar?: string | null}} Named */

/** @param {Named & {online?: boolean}} shown */
export function avatar(shown, size = "") {
  const person = people.latest(shown);
  const attributes = {
    class: `avatar ${size} ${shown.online ? "online" : ""}`,
    "data-tone": (person.id ?? 0) % AVATAR_TONES,
    "data-person": person.id,
    "data-name": person.name,
    "aria-hidden": true,
  };
  return el("span", attributes, picture(person));
}

/** @param {Named} shown */
export function personName(shown, classes = "") {
  const { id, name } = people.latest(shown);
  return el("strong", { class: classes, "data-person": id, "data-name": name }, name);
}

/**
 * A name that opens the person's card.
 * @param {Named} shown
 * @param {Record<string, string | number>} [attributes]
 */
export function profileButton(shown, classes = "", attributes = {}) {
  if (!shown.id) return personName(shown, classes);
  const basics = { type: "button", class: `person-button ${classes}`, "data-profile": shown.id };
  return el("button", { ...basics, "aria-haspopup": "dialog", ...attributes }, personName(shown));
}

/** @param {Named} person */
function picture({ name, avatar: url }) {
  if (url) return el("img", { src: url, alt: "" });
  const words = name.trim().split(/\s+/, 2);
  return words
    .map(([letter]) => letter)
    .join("")
    .toUpperCase();
}

export function redrawPeople() {
  if (!people.anyChanged) return;
  for (const element of findAll(document, "[data-person]")) {
    const shown = { id: Number(element.dataset.person), name: element.dataset.name ?? "" };
    const person = people.latest(shown);
    if (person !== shown)
      element.replaceChildren(element.matches(".avatar") ? picture(person) : person.name);
  }
}
