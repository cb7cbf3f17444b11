// @ts-nocheck
// What the header's button opens: the rule, and what this person can do about it.
import { api } from "../api.js";
import { confirmDialog, openDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { toastError } from "../toast.js";
import { change, scopesIn } from "./change.js";
import { lossInWords, note, ruleInWords } from "./preview.js";

export async function openRuleDialog(followed) {
  const { chat } = followed;
  const loadRule = () => followed.load();
  const closed = new AbortController();

  function action(name, label, run, attributes = {}) {
    const onclick = () => run().then(loadRule).catch(toastError);
    const basics = { type: "button", class: "button small", "data-step": name, onclick };
    return el("button", { ...basics, ...attributes }, label);
  }

  function row(title, text, button) {
    const words = [el("strong", {}, title), el("p", { class: "muted small" }, text)];
    return el("li", { class: "row between" }, el("div", { class: "grow" }, words), button);
  }

  function choiceRow(scope, chosen, editable) {
    const { title, noneTitle } = scopesIn(chat)[scope];
    const label = `${gettext("Change")}: ${title}`;
    const run = () => change(chat, scope, chosen);
    const button = editable && action(scope, gettext("Change"), run, { "aria-label": label });
    return row(title, chosen?.label ?? noneTitle, button);
  }

  /** In a direct chat, lifting a hold and confirming take both people. */
  function agreement({ agreed_by: agreedBy }) {
    if (!agreedBy || !chat.peer) return null;
    const text =
      agreedBy === chat.peer.id
        ? gettext("%(name)s has agreed, and is waiting for you.")
        : gettext("You have agreed. Now %(name)s has to.");
    return interpolate(text, chat.peer);
  }

  function holdRow(rule) {
    const path = `/chats/${chat.id}/retention/hold`;
    if (rule.may.includes("lift")) {
      const text = gettext(
        "After it is lifted there is a grace period before anything is removed.",
      );
      const lift = action("hold", gettext("Lift the hold"), () => api.delete(path));
      return row(gettext("On hold"), agreement(rule) ?? text, lift);
    }
    const text = gettext("Nothing is pruned, and the chat cannot be deleted.");
    const hold = action("hold", gettext("Put on hold"), () => api.put(path));
    return rule.may.includes("hold") && row(gettext("Hold"), text, hold);
  }

  async function confirmPending({ effective_at }) {
    const question = {
      title: gettext("Apply the new rule now?"),
      text: gettext("The others lose the rest of their time to export. This cannot be undone."),
      confirmLabel: gettext("Apply now"),
      danger: true,
    };
    if (await confirmDialog(question))
      await api.post(`/chats/${chat.id}/retention/confirm`, { effective_at });
  }

  function pendingNote(rule) {
    const { pending } = rule;
    const buttons = [
      el("a", { class: "button small", href: pending.export_url }, gettext("Export the history")),
      rule.may.includes("confirm") &&
        action("confirm", gettext("Apply now"), () => confirmPending(pending)),
    ];
    return note(
      "warning",
      "alert",
      el("p", {}, ruleInWords(pending), " ", lossInWords(pending.would_remove)),
      rule.agreed_by && el("p", {}, agreement(rule)),
      el("div", { class: "row wrap" }, buttons),
    );
  }

  function nextPrune({ would_remove: count, automatic }) {
    const due = ngettext(
      "The next prune removes %(number)s message.",
      "The next prune removes %(number)s messages.",
      count,
    );
    const sentences = [
      count ? interpolate(due, { number: formatNumber(count) }) : gettext("Nothing is due to go."),
      count && !automatic ? gettext("This site does not prune by itself at the moment.") : "",
    ];
    return el("p", { class: "muted" }, sentences.join(" "));
  }

  function content(rule) {
    const maySetRule = rule.may.includes("set_rule");
    return [
      el("p", {}, el("strong", {}, ruleInWords(rule))),
      rule.pending ? pendingNote(rule) : nextPrune(rule),
      el(
        "ul",
        { class: "list" },
        choiceRow("override", rule.override, true),
        (maySetRule || rule.channel_rule) && choiceRow("rule", rule.channel_rule, maySetRule),
        holdRow(rule),
      ),
      el("a", { href: "/settings/history" }, gettext("Your setting for all chats")),
    ];
  }

  const body = el("div", { class: "stack" }, content(await loadRule()));
  const dialog = openDialog({ title: gettext("How long history is kept"), body });
  followed.on(
    "change",
    (rule) => {
      const focused = body.contains(document.activeElement) && document.activeElement.dataset.step;
      fill(body, content(rule));
      if (focused) body.querySelector(`[data-step=${focused}]`)?.focus();
    },
    closed.signal,
  );
  dialog.addEventListener("close", () => closed.abort());
}
