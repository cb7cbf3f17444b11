const SPRITE = new URL("../icons/sprite.svg", import.meta.url).pathname;
const SVG = "http://www.w3.org/2000/svg";
const AVATAR_TONES = 8;

const isPresent = (value) => value !== null && value !== undefined && value !== false;

/** Builds an element. Strings become text, never markup; `on…` attributes become listeners. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces an element's children, flattening arrays and leaving out null and false. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${SPRITE}#${name}`);
  return svg;
}

export function iconButton(name, label, onclick, classes = "") {
  return el(
    "button",
    { type: "button", class: `icon-button ${classes}`, "aria-label": label, title: label, onclick },
    icon(name),
  );
}

export function avatar({ id, name, avatar: url, online }, size = "") {
  const initials = (name ?? "")
    .trim()
    .split(/\s+/, 2)
    .map(([letter]) => letter)
    .join("")
    .toUpperCase();
  const attributes = {
    class: `avatar ${size} ${online ? "online" : ""}`,
    "data-tone": id % AVATAR_TONES,
    "aria-hidden": true,
  };
  return el("span", attributes, url ? el("img", { src: url, alt: "" }) : initials);
}

export function emptyState(iconName, title, text) {
  return el("div", { class: "empty" }, icon(iconName), el("h3", {}, title), el("p", {}, text));
}

/**
 * Calls `handler(element, event)` for events inside any element, present or future, that matches.
 */
export function delegate(type, selector, handler, root = document) {
  root.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}
