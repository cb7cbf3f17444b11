/** @typedef {Event & {prompt(): Promise<unknown>}} Offer */

/**
 * The browser's offer to install Tidechat as an app. It comes once, early, and can be used once.
 */
export const installation = {
  /** @type {Offer | null} */
  offer: null,

  listen() {
    addEventListener("beforeinstallprompt", (event) => (this.offer = /** @type {Offer} */ (event)));
  },

  start() {
    this.offer?.prompt();
    this.offer = null;
  },
};
