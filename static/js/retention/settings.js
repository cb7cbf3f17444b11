// @ts-nocheck
// The page /settings/history.
import { api } from "../api.js";
import { confirmDialog } from "../dialog.js";
import { el } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { readJson } from "../page.js";
import { formatDay } from "../time.js";
import { toast, toastError } from "../toast.js";
import { keepChoice } from "./choice.js";
import { livePreview, lossInWords, note } from "./preview.js";

const data = readJson("retention-data");
const form = document.getElementById("history-setting");
const choice = keepChoice(data.history, {
  noneTitle: gettext("The site's default"),
  noneText: interpolate(gettext("Keep the newest %(default)s."), data),
});
const load = (history) => api.post("/me/settings/preview", { history });

function row(chat) {
  const when = chat.effective_at
    ? formatDay(chat.effective_at, undefined, "short")
    : gettext("At once");
  return el(
    "tr",
    {},
    el("td", {}, el("a", { href: `/chats/${chat.id}` }, chat.title)),
    el("td", {}, chat.label, el("div", { class: "muted small wide-only" }, chat.reason)),
    el("td", {}, when),
    el("td", { class: "number" }, formatNumber(chat.would_remove)),
  );
}

function table(chats) {
  const headings = [gettext("Chat"), gettext("Would keep"), gettext("From")];
  const head = el(
    "tr",
    {},
    headings.map((heading) => el("th", {}, heading)),
    el("th", { class: "number" }, gettext("Removed")),
  );
  return el(
    "div",
    { class: "table-scroll preview-chats" },
    el("table", { class: "table" }, el("thead", {}, head), el("tbody", {}, chats.map(row))),
  );
}

const lossIn = (chats) => chats.reduce((sum, chat) => sum + chat.would_remove, 0);
const changedIn = (chats) => chats.filter((chat) => chat.changes);

function othersInWords(chats) {
  const [count, due] = [chats.length, lossIn(chats)];
  const same = ngettext(
    "%(count)s chat keeps its rule.",
    "%(count)s chats keep their rules.",
    count,
  );
  const anyway = ngettext(
    "There, %(due)s message is due to go in any case.",
    "There, %(due)s messages are due to go in any case.",
    due,
  );
  return interpolate(due ? `${same} ${anyway}` : same, { count, due: formatNumber(due) });
}

function render({ chats }) {
  const [changed, others] = [changedIn(chats), chats.filter((chat) => !chat.changes)];
  const lost = lossIn(changed);
  return [
    note(lost ? "warning" : "success", lost ? "alert" : "check-circle", lossInWords(lost)),
    changed.length > 0 && table(changed),
    others.length > 0 && el("p", { class: "muted small" }, othersInWords(others)),
  ];
}

async function save() {
  const history = choice.read();
  // The page may have been open for a while, so the figure to agree to is a fresh one.
  const lost = lossIn(changedIn((await load(history)).chats));
  const question = {
    title: gettext("Save this setting?"),
    text: `${lossInWords(lost)} ${gettext("They go for everybody in the chat, and for good.")}`,
    confirmLabel: gettext("Save and remove"),
    danger: true,
  };
  if (lost && !(await confirmDialog(question))) return;
  await api.patch("/me/settings", { history });
  toast(gettext("Saved."));
  previewAgain();
}

document.getElementById("history-choice").append(choice.element);
const previewAgain = livePreview({
  choice,
  output: document.getElementById("history-preview"),
  load,
  render,
  onReady: (ready) => (form.querySelector("button").disabled = !ready),
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save().catch(toastError);
});
