// The rule in the chat's header and at the top of its history.
import { currentChat } from "../chat/current.js";
import { el, fill, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { formatDay } from "../time.js";
import { toastError } from "../toast.js";
import { followRule, refreshRule, ruleEvents } from "./rule.js";

const button = document.getElementById("retention-rule");
const removed = document.getElementById("retention-removed");

function showInHeader({ summary, reason, held, pending }) {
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

function showAtTop({ removed_under: rule }) {
  removed.hidden = !rule;
  if (!rule) return;
  const text = gettext("They were removed under the rule that this chat %(keeps)s.");
  removed.textContent = interpolate(text, { keeps: rule.summary });
}

if (currentChat && button) {
  ruleEvents.on("change", showInHeader);
  ruleEvents.on("change", showAtTop);
  followRule();
  // Messages that expire leave the screen without an event.
  const top = document.getElementById("history-top");
  const explainLoss = () => removed.hidden && top.dataset.firstSeq > 1 && refreshRule();
  new MutationObserver(explainLoss).observe(top, { attributeFilter: ["data-first-seq"] });
  button.addEventListener("click", () =>
    import("./dialog.js").then((module) => module.openRuleDialog()).catch(toastError),
  );
}
