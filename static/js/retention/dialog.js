// What the header's button opens: the rule, and what this person can do about it.
import { api } from "../api.js";
import { openDialog } from "../dialog.js";
import { el, fill, findAll } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { toastError } from "../toast.js";
import { change, scopeInWords } from "./change.js";
import { note } from "./preview.js";
import { applyNow, liftHold } from "./steps.js";
import { costInWords, keepingInWords, nextPruneInWords, ruleInWords } from "./words.js";
/** @import { Scope } from "./change.js" */
/** @import { ChatRule } from "./rule.js" */

/** @typedef {Schemas["Overview"]} Overview */

/** @param {string} title @param {string} text @param {Content} button */
function row(title, text, button) {
  const words = [el("strong", {}, title), el("p", { class: "muted small" }, text)];
  return el("li", { class: "row between" }, el("div", { class: "grow" }, words), button);
}

export class RuleDialog {
  #body = el("div", { class: "stack" });
  #followed;

  /** @param {ChatRule} followed @param {Overview} rule */
  constructor(followed, rule) {
    const closed = new AbortController();
    this.#followed = followed;
    this.#show(rule);
    followed.on("change", (fresh) => this.#show(fresh), closed.signal);
    const dialog = openDialog({ title: gettext("How long history is kept"), body: this.#body });
    dialog.addEventListener("close", () => closed.abort());
  }

  get #chat() {
    return this.#followed.chat;
  }

  /** @param {Overview} rule */
  #show(rule) {
    const focused = findAll(this.#body, "[data-step]:focus")[0]?.dataset.step;
    const maySetRule = rule.may.includes("set_rule");
    fill(
      this.#body,
      el("p", {}, ruleInWords(rule)),
      rule.pending
        ? this.#pendingNote(rule, rule.pending)
        : el("p", { class: "muted" }, nextPruneInWords(rule)),
      el(
        "ul",
        { class: "list" },
        this.#choiceRow("override", rule, true),
        (maySetRule || rule.channel_rule) && this.#choiceRow("rule", rule, maySetRule),
        this.#holdRow(rule),
        row(gettext("Kept messages"), keepingInWords(rule), null),
      ),
      el("a", { href: "/settings/history" }, gettext("Your setting for all chats")),
    );
    if (focused) findAll(this.#body, `[data-step=${focused}]`)[0]?.focus();
  }

  /** @param {string} step @param {string} text @param {() => Promise<unknown>} run */
  #button(step, text, run, label = text) {
    const onclick = () =>
      run()
        .then(() => this.#followed.load())
        .catch(toastError);
    const attributes = { type: "button", class: "button small", "data-step": step, onclick };
    return el("button", { ...attributes, "aria-label": label }, text);
  }

  /** @param {Scope} scope @param {Overview} rule @param {boolean} editable */
  #choiceRow(scope, rule, editable) {
    const { title, noneTitle } = scopeInWords(scope, rule);
    const chosen = scope === "rule" ? rule.channel_rule : rule.override;
    const [text, run] = [gettext("Change"), () => change(this.#chat, scope, rule)];
    const button = editable && this.#button(scope, text, run, `${text}: ${title}`);
    return row(title, chosen?.label ?? noneTitle, button);
  }

  /** @param {Overview} rule */
  #holdRow(rule) {
    if (rule.may.includes("lift")) {
      const text = gettext("Before it is lifted, you see what that would remove.");
      const lift = this.#button("hold", gettext("Lift the hold"), () => liftHold(this.#chat));
      return row(gettext("On hold"), this.#agreement(rule) ?? text, lift);
    }
    const text = gettext("A hold stops pruning, and the chat cannot be deleted.");
    const put = () => api.put(`/chats/${this.#chat.id}/retention/hold`);
    const hold = this.#button("hold", gettext("Put on hold"), put);
    return rule.may.includes("hold") && row(gettext("Hold"), text, hold);
  }

  /** @param {Overview} rule @param {Schemas["Pending"]} pending */
  #pendingNote(rule, pending) {
    const agreement = this.#agreement(rule);
    const buttons = [
      el("a", { class: "button small", href: pending.export_url }, gettext("Export the history")),
      rule.may.includes("confirm") &&
        this.#button("confirm", gettext("Apply now"), () => applyNow(this.#chat, pending)),
    ];
    return note(
      "warning",
      "alert",
      el("p", {}, ruleInWords(pending), " ", costInWords(pending.would_remove)),
      agreement && el("p", {}, agreement),
      el("div", { class: "row wrap" }, buttons),
    );
  }

  /**
   * In a direct chat, lifting a hold and confirming take both people.
   * @param {Overview} rule
   */
  #agreement({ agreed_by: agreedBy }) {
    const { peer } = this.#chat;
    if (!agreedBy || !peer) return null;
    const text =
      agreedBy === peer.id
        ? gettext("%(name)s has agreed, and is waiting for you.")
        : gettext("You have agreed. Now %(name)s has to.");
    return interpolate(text, peer);
  }
}
