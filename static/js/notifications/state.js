// Whether this browser shows desktop notifications: it takes the browser's permission, and no "off"
// from the user.
import { Emitter } from "../emitter.js";
import { stored } from "../stored.js";

export const isSupported =
  isSecureContext && "Notification" in window && "serviceWorker" in navigator;

/** @type {Emitter<{change: void}>} */
export const notificationEvents = new Emitter();
export const notificationsAreOn = () =>
  isSupported && Notification.permission === "granted" && !stored.get("notifications-off");
export const canOfferNotifications = () => isSupported && Notification.permission === "default";
/** Why this browser takes no pushes although notifications are on. */
export const push = { problem: "" };
