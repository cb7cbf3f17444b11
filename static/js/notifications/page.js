// Settings → Notifications: this browser, the other devices, and the test.
import { api, ignoreApiError } from "../api.js";
import { el, fill, find, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { stored } from "../stored.js";
import { toastError } from "../toast.js";
import { toggleNotifications } from "./setting.js";
import { isSupported, notificationEvents, notificationsAreOn, push } from "./state.js";

const toggle = find(document, "#notifications-toggle");
const results = find(document, "#test-results");

function obstacleHere() {
  if (!isSecureContext) return gettext("Notifications need HTTPS, which this site does not use.");
  if (!isSupported)
    return gettext(
      "This browser shows no notifications. On an iPhone or iPad, add Tidechat to the Home Screen and open it from there.",
    );
  if (Notification.permission === "denied")
    return gettext(
      "Your browser does not allow notifications from this site. Allow them in its site settings.",
    );
  return notificationsAreOn() ? push.problem : gettext("Notifications are off in this browser.");
}

/** @param {"success" | "warning" | "info"} tone @param {Content} text */
const note = (tone, text) =>
  el(
    "div",
    { class: `alert ${tone}` },
    icon({ success: "check-circle", warning: "alert", info: "info" }[tone]),
    el("span", {}, text),
  );

/** @param {Schemas["Device"]} device */
function deviceRow({ id, name, service, problem }) {
  const remove = () => api.delete(`/me/push/${id}`).then(load, toastError);
  return el(
    "li",
    {},
    icon("monitor"),
    el(
      "div",
      { class: "grow" },
      el("p", {}, name),
      el("p", { class: "hint" }, problem ?? new URL(service).host),
    ),
    id === stored.get("push-device")
      ? el("span", { class: "badge success" }, gettext("This browser"))
      : el("button", { type: "button", class: "button small", onclick: remove }, gettext("Remove")),
  );
}

/** @param {Schemas["Checkup"]} checkup */
function show({ obstacles, devices }) {
  const all = [obstacleHere(), ...obstacles].filter(Boolean);
  fill(
    find(document, "#obstacles"),
    all.map((text) => note("warning", text)),
    !all.length && note("success", gettext("Notifications are on, also with Tidechat closed.")),
  );
  fill(find(document, "#devices ul"), devices.map(deviceRow));
  find(document, "#devices").hidden = !devices.length;
}

let latest = 0;

async function load() {
  toggle.textContent = notificationsAreOn()
    ? gettext("Turn off notifications")
    : gettext("Turn on notifications");
  const mine = ++latest;
  const checkup = await api.get("/me/push").catch(ignoreApiError);
  if (checkup && mine === latest) show(checkup);
}

async function sendTest() {
  const sent = gettext(
    "A test is on its way. If nothing appears, look at your system's notification and “Do not disturb” settings.",
  );
  fill(results, note("info", sent));
  try {
    show(await api.post("/me/push/test"));
  } catch (error) {
    fill(results);
    toastError(error);
  }
}

toggle.addEventListener("click", toggleNotifications);
find(document, "#notifications-test").addEventListener("click", sendTest);
notificationEvents.on("change", load);
live.on("push_tested", ({ device: { name, problem } }) => {
  const outcome = problem ?? gettext("Its push service has taken the test.");
  results.append(note(problem ? "warning" : "success", `${name}: ${outcome}`));
  load();
});
load();
