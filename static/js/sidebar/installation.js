// @ts-nocheck
/**
 * The browser's offer to install Tidechat as an app. It comes once, early, and can be used once.
 */
export const installation = {
  offer: null,

  listen() {
    addEventListener("beforeinstallprompt", (event) => (this.offer = event));
  },

  start() {
    this.offer.prompt();
    this.offer = null;
  },
};
