import { ApiError, messageOf, wasCancelled } from "./api.js";
import { el, find, icon } from "./dom.js";
import { gettext } from "./i18n.js";
import { live } from "./live.js";

const SHOWN_MS = 6000;
const ICONS = { success: "check-circle", info: "info", warning: "alert", error: "alert" };

/**
 * Errors and warnings stay until they are dismissed.
 * @param {Element} alert
 */
export function dismissLater(alert) {
  if (!alert.matches(".error, .warning")) setTimeout(() => alert.remove(), SHOWN_MS);
}

/** @param {Content} content @param {keyof typeof ICONS} [level] */
export function toast(content, level = "success") {
  const toasts = find(document, "#toasts");
  const dismiss = el(
    "button",
    {
      type: "button",
      class: "icon-button small",
      "data-dismiss": true,
      "aria-label": gettext("Dismiss"),
    },
    icon("close"),
  );
  const alert = el(
    "div",
    { class: `alert ${level}`, role: "alert" },
    icon(ICONS[level]),
    el("span", {}, content),
    dismiss,
  );
  [...toasts.children].find((shown) => shown.textContent === alert.textContent)?.remove();
  toasts.append(alert);
  dismissLater(alert);
  return alert;
}

/**
 * For `.catch()` on something the user asked for.
 * @param {unknown} error
 */
export function toastError(error) {
  if (wasCancelled(error)) return;
  const alert = toast(messageOf(error), "error");
  alert.classList.toggle("unreachable", error instanceof ApiError && !error.status);
}

live.on("state", (state) => state === "online" && document.querySelector(".unreachable")?.remove());

/** @param {string} text */
export async function copyText(text, confirmation = gettext("Copied.")) {
  // Browsers offer the clipboard on HTTPS and localhost only.
  if (!navigator.clipboard) return void window.prompt(gettext("Copy this:"), text);
  await navigator.clipboard.writeText(text).then(() => toast(confirmation), toastError);
}
