// A service worker that shows notifications and opens them. It caches nothing and sees no requests.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ICON = "/notification-icon";

/**
 * @typedef {Record<"kind" | "tag" | "title" | "body" | "url", string>
 *   & Record<"chat_id" | "seq", number | null>} Notice
 */

// A tab and a push may bring the same one at the same moment.
let turn = Promise.resolve();

/**
 * A twin, or one that was overtaken, leaves what is shown and does not ring again.
 * @param {Notice} notice
 * @param {boolean} isPush Browsers expect every push to show something.
 */
async function show(notice, isPush) {
  const [shown] = await worker.registration.getNotifications({ tag: notice.tag });
  const isOld = shown && isNoNews(notice, shown.data);
  if (isOld && !isPush) return;
  const { title, body, tag } = isOld ? shown : notice;
  const options = { body, tag, icon: ICON, renotify: !isOld, data: isOld ? shown.data : notice };
  await worker.registration.showNotification(title, options);
}

/** @param {Notice} notice @param {Notice} shown */
function isNoNews({ kind, chat_id, seq }, shown) {
  if (seq === null || shown.seq === null) return false;
  return kind === "summary" ? chat_id === shown.chat_id && seq === shown.seq : seq <= shown.seq;
}

/** @param {ExtendableEvent} event @param {Notice} notice @param {boolean} isPush */
function showInTurn(event, notice, isPush) {
  const showing = turn.then(() => show(notice, isPush));
  turn = showing.catch(() => {});
  event.waitUntil(showing);
}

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

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => showInTurn(event, event.data?.json(), true));
worker.addEventListener("message", (event) => showInTurn(event, event.data, false));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMessage(event.notification.data.url));
});
