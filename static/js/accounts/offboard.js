// Shows whom each thing goes to as soon as another heir is chosen.
import { find } from "../dom.js";

const heir = document.querySelector("select#heir");

/** @param {HTMLSelectElement} choice */
async function showPlan(choice) {
  const wanted = choice.value;
  const address = `?${new URLSearchParams({ heir: wanted })}`;
  try {
    const html = await (await fetch(address)).text();
    const plan = find(new DOMParser().parseFromString(html, "text/html"), "#plan");
    if (choice.value === wanted) find(document, "#plan").replaceChildren(...plan.children);
  } catch {
    // The page itself says what is wrong, and a plan for somebody else must not stay.
    location.assign(address);
  }
}

if (heir instanceof HTMLSelectElement) heir.addEventListener("change", () => showPlan(heir));
