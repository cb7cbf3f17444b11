// A link's label is its sender's to choose, and may look like the address of another site.
import { el } from "../dom.js";

// Every ending would take in files' names, such as setup.py.
const ADDRESS =
  /^(?:https?:\/\/\S+|www\.\S+|[^\s/@]+\.(?:com|org|net|edu|gov|io|dev|ru|рф|de)(?:[/:?#]\S*)?)$/i;

/** @param {string} address */
function hostOf(address) {
  try {
    return new URL(address).hostname.replace(/^www\./, "");
  } catch {
    return "";
  }
}

/** @param {HTMLAnchorElement} link */
export function showRealHost(link) {
  const label = (link.textContent ?? "").replace(/\p{Cf}/gu, "").trim();
  if (!ADDRESS.test(label)) return;
  const claimed = hostOf(/^https?:/i.test(label) ? label : `http://${label}`);
  if (link.hostname && claimed !== hostOf(link.href))
    link.append(" ", el("bdi", { class: "badge warning" }, `→ ${link.hostname}`));
}
