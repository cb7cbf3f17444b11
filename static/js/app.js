// What every page inside the app shell does.
import { api, ignoreApiError } from "./api.js";
import { outbox } from "./composer/outbox.js";
import { ConnectionBanner } from "./shell/connection-banner.js";
import { Drawer } from "./shell/drawer.js";
import { live } from "./live.js";
import { page } from "./page.js";
import { browserTimeZone } from "./time.js";

new ConnectionBanner(document.getElementById("connection"));
new Drawer(document.getElementById("sidebar"), document.getElementById("main"));
outbox.start();

if (!page.time_zone)
  api.patch("/me/settings", { time_zone: browserTimeZone }).catch(ignoreApiError);

// By then every module of the page has run, so none misses the first event.
document.addEventListener("DOMContentLoaded", () => live.start());
