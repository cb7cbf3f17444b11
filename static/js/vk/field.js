import { el } from "../dom.js";

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export const field = (label, control, hint) =>
  el(
    "label",
    { class: "field" },
    el("span", {}, label),
    control,
    hint && el("span", { class: "hint" }, hint),
  );
