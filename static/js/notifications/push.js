// This browser's push subscription. The server ties it to the login, so each visit offers it again.
import { api, ignoreApiError, messageOf } from "../api.js";
import { gettext, interpolate } from "../i18n.js";
import { stored } from "../stored.js";
import { registration } from "./registration.js";
import { notificationEvents, push } from "./state.js";

/** @param {string} base64url */
const bytesOf = (base64url) =>
  Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (character) =>
    character.charCodeAt(0),
  );

/** @param {PushManager} manager */
async function subscription(manager) {
  const key = bytesOf((await api.get("/push/key")).key);
  const known = await manager.getSubscription();
  if (known && new Uint8Array(known.options.applicationServerKey ?? []).join() !== key.join())
    await known.unsubscribe();
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** A browser's own words are few, and always in English. @param {unknown} error */
function causeOf(error) {
  if (!(error instanceof DOMException)) return messageOf(error);
  const text = gettext(
    "It could not subscribe to pushes. That happens in a private window, and where its push service is switched off or blocked. It says: %(error)s",
  );
  return interpolate(text, { error: error.message });
}

/** Never fails: without push, open tabs are still told. `push.problem` says why there is none. */
export async function subscribe() {
  try {
    const { pushManager } = await registration;
    if (!pushManager) throw new Error(gettext("This browser has no push service."));
    const made = (await subscription(pushManager)).toJSON();
    const device = await api.post("/me/push", /** @type {Schemas["NewSubscription"]} */ (made));
    stored.set("push-device", device.id);
    push.problem = "";
  } catch (error) {
    const text = gettext("This browser is notified only while Tidechat is open. %(cause)s");
    push.problem = interpolate(text, { cause: causeOf(error) });
  }
  notificationEvents.emit("change");
}

export async function unsubscribe() {
  const id = stored.get("push-device");
  stored.remove("push-device");
  // Either of the two is enough to stop the pushes.
  if (id) await api.delete(`/me/push/${Number(id)}`).catch(ignoreApiError);
  await (await (await registration).pushManager?.getSubscription())?.unsubscribe();
}
