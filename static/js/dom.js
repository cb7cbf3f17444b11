const SPRITE = new URL("../icons/sprite.svg", import.meta.url).pathname;
const SVG = "http://www.w3.org/2000/svg";

/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/** @param {unknown} value */
const isPresent = (value) => value !== null && value !== undefined && value !== false;

/**
 * Builds an element. Strings become text, never markup; `on…` attributes become listeners.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {Content[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, String(value));
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  return children.length ? fill(element, children) : element;
}

/**
 * Replaces an element's children, flattening arrays and leaving out null and false.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Content[]} children
 */
export function fill(element, ...children) {
  const flat = /** @type {any[]} */ (children).flat(Infinity);
  element.replaceChildren(...flat.filter(isPresent));
  return element;
}

/**
 * An element that the template is known to have. Give its `tag` to get that tag's type.
 * @template {keyof HTMLElementTagNameMap} [Tag="section"]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {Tag} [tag]
 */
export function find(root, selector, tag) {
  const found = root.querySelector(selector);
  if (!found || (tag && found.localName !== tag)) throw new Error(`No ${tag ?? ""} ${selector}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/** @param {ParentNode} root @param {string} selector */
export const findAll = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * A copy of the element in `<template id="…">`.
 * @param {string} id
 * @param {string} [idPrefix] Keeps the ids in it unique when a page shows several copies.
 */
export function fromTemplate(id, idPrefix = "") {
  const copy = document.importNode(find(find(document, `#${id}`, "template").content, "*"), true);
  if (idPrefix) for (const part of findAll(copy, "[id]")) part.id = idPrefix + part.id;
  return copy;
}

/**
 * For a screen that is loaded only when it is opened.
 * @param {string} name Of a file in `static/css`.
 */
export function loadStyles(name) {
  const href = new URL(`../css/${name}.css`, import.meta.url).pathname;
  return new Promise((done) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror: done })),
  );
}

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${SPRITE}#${name}`);
  return svg;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent & {currentTarget: HTMLElement}) => unknown} onclick
 */
export function iconButton(name, label, onclick, classes = "") {
  return el(
    "button",
    { type: "button", class: `icon-button ${classes}`, "aria-label": label, title: label, onclick },
    icon(name),
  );
}

/** @param {string} iconName @param {string} title @param {string} text */
export function emptyState(iconName, title, text) {
  return el("div", { class: "empty" }, icon(iconName), el("h3", {}, title), el("p", {}, text));
}

/**
 * The nearest element that matches, from an event's target upwards.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const within = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * Calls the handler for events inside any element, present or future, that matches.
 * @template {keyof HTMLElementEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: HTMLElementEventMap[Type]) => unknown} handler
 * @param {EventTarget} [root]
 */
export function delegate(type, selector, handler, root = document) {
  root.addEventListener(type, (event) => {
    const element = within(event, selector);
    if (element) handler(element, /** @type {HTMLElementEventMap[Type]} */ (event));
  });
}
