// @ts-nocheck
// The rule in the chat's header and at the top of its history.
import { addChatFeature } from "../chat/features.js";
import { el, fill, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { formatDay } from "../time.js";
import { toastError } from "../toast.js";
import { Rule } from "./rule.js";

function showInHeader(button, { summary, reason, held, pending }) {
  const keeps = summary[0].toUpperCase() + summary.slice(1);
  const why = pending
    ? interpolate(gettext("From %(day)s: %(keeps)s"), {
        day: formatDay(pending.effective_at, undefined, "short"),
        keeps: pending.summary,
      })
    : interpolate(gettext("because %(reason)s"), { reason });
  const lines = [keeps, why].map((line) => el("span", { class: "truncate" }, line));
  fill(
    button,
    icon(pending ? "alert" : held ? "pause" : "hourglass"),
    el("span", { class: "rule-words wide-only" }, lines),
  );
  button.classList.toggle("pending", Boolean(pending));
  button.title = button.ariaLabel = `${keeps}\n${why}`;
}

function showAtTop(removed, { removed_under: rule }) {
  removed.hidden = !rule;
  if (!rule) return;
  const text = gettext("They were removed under the rule that this chat %(keeps)s.");
  removed.textContent = interpolate(text, { keeps: rule.summary });
}

addChatFeature(({ chat, root, signal }) => {
  const [button, removed, top] = ["retention-rule", "retention-removed", "history-top"].map((id) =>
    root.querySelector(`#${id}`),
  );
  const rule = new Rule(chat);
  rule.on("change", (now) => showInHeader(button, now));
  rule.on("change", (now) => showAtTop(removed, now));
  rule.follow(signal);
  // Messages that expire leave the screen without an event.
  const explainLoss = ([{ oldValue }]) =>
    removed.hidden && oldValue > 0 && top.dataset.firstSeq !== oldValue && rule.refresh();
  new MutationObserver(explainLoss).observe(top, {
    attributeFilter: ["data-first-seq"],
    attributeOldValue: true,
  });
  button.addEventListener("click", () =>
    import("./dialog.js").then((module) => module.openRuleDialog(rule)).catch(toastError),
  );
});
