import { gettext } from "../i18n.js";
import { live } from "../live.js";

const PATIENCE_MS = 1500; // Most drops heal sooner than anyone could read about them.

export class ConnectionBanner {
  #timer = null;

  constructor(element) {
    live.on("state", (state) => {
      clearTimeout(this.#timer);
      if (state === "online") return element.replaceChildren();
      this.#timer = setTimeout(() => {
        element.textContent = gettext(
          "Connection lost. Reconnecting… What you send will wait and go out once.",
        );
      }, PATIENCE_MS);
    });
  }
}
