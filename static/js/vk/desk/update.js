import { findAll } from "../../dom.js";

/**
 * Leaves alone what has not changed, so that a click is not lost, and keeps the focus by `data-key`.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} fresh
 */
export function update(parent, fresh) {
  const old = new Map(findAll(parent, ":scope > *").map((one) => [one.dataset.key, one]));
  const focused = [...old.values()].find((one) => one.contains(document.activeElement));
  const next = fresh.map((one) => {
    const same = old.get(one.dataset.key);
    return same?.isEqualNode(one) ? same : one;
  });
  for (const one of old.values()) if (!next.includes(one)) one.remove();
  next.forEach((one, place) => {
    if (parent.children[place] !== one) parent.insertBefore(one, parent.children[place] ?? null);
  });
  const again = focused && next.find((one) => one.dataset.key === focused.dataset.key);
  if (again) (again.querySelector("a") ?? again).focus({ preventScroll: true });
}
