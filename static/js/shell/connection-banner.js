import { gettext } from "../i18n.js";
import { live } from "../live.js";

const PATIENCE_MS = 1500; // Most drops heal sooner than anyone could read about them.

/** @param {HTMLElement} banner */
export function showLostConnection(banner) {
  let timer = 0;
  live.on("state", (state) => {
    clearTimeout(timer);
    if (state === "online") return banner.replaceChildren();
    timer = setTimeout(() => {
      banner.textContent = gettext(
        "Connection lost. Reconnecting… What you send will wait and go out once.",
      );
    }, PATIENCE_MS);
  });
}
