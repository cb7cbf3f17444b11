// The rule in the chat's header and at the top of its history.
import { addChatFeature } from "../chat/features.js";
import { el, fill, find, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { addConsequence, doubtsAboutAdding } from "../rooms/details/consequences.js";
import { formatDay } from "../time.js";
import { toastError } from "../toast.js";
import { ChatRule } from "./rule.js";

/** @param {Schemas["Overview"]} rule */
function secondLine({ summary, reason, unattended, pending }) {
  if (pending) {
    const day = formatDay(pending.effective_at, undefined, "short");
    return pending.unattended
      ? interpolate(gettext("A stricter rule from %(day)s"), { day })
      : interpolate(gettext("From %(day)s: %(keeps)s"), { day, keeps: pending.summary });
  }
  if (unattended) return interpolate(gettext("If pruned by hand: %(keeps)s"), { keeps: summary });
  return interpolate(gettext("because %(reason)s"), { reason });
}

/** @param {HTMLElement} button @param {Schemas["Overview"]} rule */
function showInHeader(button, rule) {
  const { summary } = rule.unattended ?? rule;
  const lines = [summary[0].toUpperCase() + summary.slice(1), secondLine(rule)];
  const words = lines.map((line) => el("span", { class: "truncate" }, line));
  fill(
    button,
    icon(rule.pending ? "alert" : rule.held ? "pause" : "hourglass"),
    el("span", { class: "rule-words" }, words),
  );
  button.classList.toggle("pending", Boolean(rule.pending));
  button.title = lines.join("\n");
  button.removeAttribute("aria-label");
}

/** @param {HTMLElement} removed @param {Schemas["Overview"]} rule */
function showAtTop(removed, { removed_under: rule }) {
  removed.hidden = !rule;
  if (!rule) return;
  const text = gettext("They were removed under the rule that this chat %(keeps)s.");
  removed.textContent = interpolate(text, { keeps: rule.summary });
}

/** @param {ChatRule} followed */
async function openDialog(followed) {
  const [{ RuleDialog }] = await Promise.all([import("./dialog.js"), followed.load()]);
  if (followed.known) new RuleDialog(followed, followed.known);
}

addChatFeature(({ chat, root, signal }) => {
  const [button, removed] = [find(root, "#retention-rule"), find(root, "#retention-removed")];
  const top = find(root, "#history-top");
  const followed = new ChatRule(chat, signal);
  followed.on("change", (rule) => showInHeader(button, rule));
  followed.on("change", (rule) => showAtTop(removed, rule));
  followed.follow();
  // Messages that expire leave the screen without an event.
  const observer = new MutationObserver(([{ oldValue }]) => {
    if (removed.hidden && Number(oldValue) && top.dataset.firstSeq !== oldValue) followed.refresh();
  });
  observer.observe(top, { attributeFilter: ["data-first-seq"], attributeOldValue: true });
  button.addEventListener("click", () => openDialog(followed).catch(toastError));
});

addConsequence(async (chat, exit, member) => {
  if (exit !== "leave" && exit !== "remove") return null;
  return (await import("./steps.js")).costOfLeaving(chat, member?.username);
});
doubtsAboutAdding.push(async (chat, usernames) =>
  (await import("./steps.js")).costOfAdding(chat, usernames),
);
