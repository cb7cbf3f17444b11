// What every page inside the app shell does.
import { api, ignoreApiError } from "./api.js";
import { reportReturnedMessages } from "./composer/returned.js";
import { delegate, find } from "./dom.js";
import { live } from "./live.js";
import { copyListsAsTyped } from "./messages/copying.js";
import { page } from "./page.js";
import { redrawPeople } from "./person.js";
import { router, startRouter } from "./router.js";
import { showLostConnection } from "./shell/connection-banner.js";
import { Drawer } from "./shell/drawer.js";
import { noticeUpgrades } from "./shell/upgrades.js";
import { outbox } from "./stores/outbox.js";
import { people } from "./stores/people.js";
import { browserTimeZone } from "./time.js";

const main = find(document, "#main");

showLostConnection(find(document, "#connection"));
new Drawer(find(document, "#sidebar"), main);
noticeUpgrades();
reportReturnedMessages();
people.on("change", redrawPeople);
router.on("change", redrawPeople);
outbox.start();
document.addEventListener("copy", copyListsAsTyped);

delegate("click", ".skip-link", (_link, event) => {
  event.preventDefault();
  main.focus();
  document.getElementById("composer-text")?.focus();
});

if (!page.time_zone)
  api.patch("/me/settings", { time_zone: browserTimeZone }).catch(ignoreApiError);

// By then every module of the page has run, so no route is missing and none misses the first event.
document.addEventListener("DOMContentLoaded", async () => {
  try {
    if (document.getElementById("chat-view")) await startRouter();
  } finally {
    live.start();
  }
});
