// What somebody has written must not wait in the browser for whoever uses it next. However their
// login was ended, the server names them in this cookie.
const COOKIE = "tidechat_logged_out";

const userId = new RegExp(`(?:^|; )${COOKIE}=(\\d+)`).exec(document.cookie)?.[1];
if (userId) {
  const unsent = new RegExp(`^tidechat:1:${userId}:(draft|edit|outbox|taken-back):`);
  for (const key of Object.keys(localStorage)) if (unsent.test(key)) localStorage.removeItem(key);
  document.cookie = `${COOKIE}=; path=/; max-age=0`;
  // Nor must what they were told of, or a push that is on its way already.
  navigator.serviceWorker?.getRegistration().then(async (worker) => {
    for (const shown of (await worker?.getNotifications?.()) ?? [])
      if (shown.tag.startsWith(`tidechat:${userId}:`)) shown.close();
    await (await worker?.pushManager?.getSubscription())?.unsubscribe();
  });
}
