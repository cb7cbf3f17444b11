// A service worker that only opens clicked notifications. It caches nothing and sees no requests.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {string} url */
async function openMessage(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  /** @param {string} address */
  const pathOf = (address) => new URL(address, worker.location.href).pathname;
  // Other pages may hold a half-filled form; a chat keeps its draft.
  const tab =
    tabs.find((one) => pathOf(one.url) === pathOf(url)) ??
    tabs.find((one) => /^\/(chats\/\d+)?$/.test(pathOf(one.url)));
  if (!tab) return worker.clients.openWindow(url);
  tab.postMessage({ url });
  return tab.focus();
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMessage(event.notification.data.url));
});
