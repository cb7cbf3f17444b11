// The page /settings/history.
import { api } from "../api.js";
import { confirmDialog } from "../dialog.js";
import { el, find } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { readJson } from "../page.js";
import { formatDay } from "../time.js";
import { toast, toastError } from "../toast.js";
import { keepChoice } from "./choice.js";
import { livePreview, note } from "./preview.js";
import { costInWords, dueAnywayInWords, withNumber } from "./words.js";
/** @import { Keep } from "./choice.js" */

/** @type {{history: Keep | null, default: string}} */
const data = readJson("retention-data");
const form = find(document, "#history-setting", "form");
const choice = keepChoice(data.history, {
  noneTitle: gettext("The site's default"),
  noneText: interpolate(gettext("Keep the newest %(default)s."), data),
});
/** @param {Keep | null} history */
const load = (history) => api.post("/me/settings/preview", { history });

/** @param {Schemas["ChatPreview"]} chat */
function row(chat) {
  const day = chat.effective_at && formatDay(chat.effective_at, undefined, "short");
  const byHand = chat.unattended && gettext("if pruned by hand");
  return el(
    "tr",
    {},
    el("td", {}, el("a", { href: `/chats/${chat.id}` }, chat.title)),
    el("td", {}, chat.label, el("div", { class: "muted small wide-only" }, chat.reason)),
    el("td", {}, day ?? gettext("At once"), byHand && el("div", { class: "muted small" }, byHand)),
    el("td", { class: "number" }, formatNumber(chat.at_stake)),
  );
}

/** @param {Schemas["ChatPreview"][]} chats */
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

/** @param {Keep | null} history */
async function preview(history) {
  const { chats, at_stake: cost } = await load(history);
  const changed = chats.filter((chat) => chat.changes);
  const same = chats.length - changed.length;
  const dueAnyway = chats
    .filter((chat) => !chat.unattended)
    .reduce((sum, chat) => sum + chat.would_remove - chat.at_stake, 0);
  const unchanged = ngettext(
    "%(number)s chat keeps its rule.",
    "%(number)s chats keep their rules.",
    same,
  );
  const rest = [same > 0 && withNumber(unchanged, same), dueAnywayInWords(dueAnyway)];
  return [
    note(cost ? "warning" : "success", cost ? "alert" : "check-circle", costInWords(cost)),
    changed.length > 0 && table(changed),
    el("p", { class: "muted small" }, rest.filter(Boolean).join(" ")),
  ];
}

async function save() {
  const history = choice.read();
  // The page may have been open for a while, so the figure to agree to is a fresh one.
  const cost = (await load(history)).at_stake;
  const question = {
    title: gettext("Save this setting?"),
    text: `${costInWords(cost)} ${gettext("They go for everybody in the chat, and for good.")}`,
    confirmLabel: gettext("Save and remove"),
    danger: true,
  };
  if (cost && !(await confirmDialog(question))) return;
  await api.patch("/me/settings", { history });
  toast(gettext("Saved."));
  previewAgain();
}

find(document, "#history-choice").append(choice.element);
const output = find(document, "#history-preview");
const previewAgain = livePreview(choice, preview, output, find(form, "button", "button"));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save().catch(toastError);
});
