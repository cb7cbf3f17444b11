import { el, icon } from "./dom.js";
import { gettext } from "./i18n.js";

const SHOWN_MS = 6000;
const ICONS = { success: "check-circle", info: "info", warning: "alert", error: "alert" };

/** Errors and warnings stay until they are dismissed. */
export function dismissLater(alert) {
  if (!alert.matches(".error, .warning")) setTimeout(() => alert.remove(), SHOWN_MS);
}

export function toast(content, level = "success") {
  const toasts = document.getElementById("toasts");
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
}

/** For `.catch()` on something the user asked for. */
export function toastError(error) {
  if (error.name !== "AbortError") toast(error.message, "error");
}

export async function copyText(text, confirmation = gettext("Copied.")) {
  // Browsers offer the clipboard on HTTPS and localhost only.
  if (!navigator.clipboard) return void window.prompt(gettext("Copy this:"), text);
  await navigator.clipboard.writeText(text).then(() => toast(confirmation), toastError);
}
