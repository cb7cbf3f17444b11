// A service worker that only opens clicked notifications. It caches nothing and sees no requests.

async function openMessage(url) {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const pathOf = (address) => new URL(address, self.location).pathname;
  // Other pages may hold a half-filled form; a chat keeps its draft.
  const tab =
    tabs.find((one) => pathOf(one.url) === pathOf(url)) ??
    tabs.find((one) => /^\/(chats\/\d+)?$/.test(pathOf(one.url)));
  if (!tab) return self.clients.openWindow(url);
  tab.postMessage({ url });
  return tab.focus();
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMessage(event.notification.data.url));
});
