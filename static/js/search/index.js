// The search page. The query lives in the address, so that Back and bookmarks work.
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { chats } from "../sidebar/chats.js";
import { Results } from "./results.js";

const byId = (id) => document.getElementById(id);
const form = byId("search-form");
const { q: words, chat_id: scope } = form.elements;
const results = new Results(byId("search-results"), byId("search-status"), byId("search-more"));

function run() {
  const q = words.value.trim();
  byId("search-help").hidden = Boolean(q);
  results.show(q ? { q, chat_id: scope.value || null } : null);
}

const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";
const askedScope = () => chats.get(Number(asked("chat_id")))?.id ?? "";

function readAddress() {
  words.value = asked("q");
  scope.value = askedScope();
  run();
}

function submit(event) {
  event.preventDefault();
  const address = new URL(
    `?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`,
    location,
  );
  if (address.search !== location.search) history.pushState(null, "", address);
  run();
}

const byTitle = chats.all.sort((one, other) => one.title.localeCompare(other.title));
const group = (label, listed) =>
  listed.length &&
  scope.append(
    el(
      "optgroup",
      { label },
      listed.map((chat) => el("option", { value: chat.id }, chat.title)),
    ),
  );
group(
  gettext("Channels"),
  byTitle.filter((chat) => chat.kind === "channel"),
);
group(
  gettext("Direct messages"),
  byTitle.filter((chat) => chat.kind !== "channel"),
);

form.addEventListener("submit", submit);
scope.addEventListener("change", submit);
addEventListener("popstate", readAddress);
scope.value = askedScope();
run();
