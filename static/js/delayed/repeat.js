import { el } from "../dom.js";
import { gettext } from "../i18n.js";

const CUSTOM = "custom";

const named = () => ({
  "FREQ=DAILY": gettext("Daily"),
  "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR": gettext("Every weekday"),
  "FREQ=WEEKLY": gettext("Weekly"),
  "FREQ=WEEKLY;INTERVAL=2": gettext("Every two weeks"),
  "FREQ=MONTHLY": gettext("Monthly"),
  "FREQ=MONTHLY;BYMONTHDAY=-1": gettext("Last day of each month"),
  "FREQ=YEARLY": gettext("Yearly"),
});

/** @param {string} label @param {HTMLElement} input @param {string} [hint] */
export const field = (label, input, hint) =>
  el(
    "label",
    { class: "field" },
    el("span", {}, label),
    input,
    hint && el("span", { class: "hint" }, hint),
  );

/** The inputs that make a repeat rule. */
export class RepeatFields {
  #kind = el("select", { oninput: () => this.#arrange() });
  /** A rule that is none of the named ones, in the server's words. */
  #described = el("option");
  #until = el("input", { type: "date" });
  #rule = el("input", { type: "text", spellcheck: "false", maxlength: 250 });
  #untilField = field(gettext("Last day (optional)"), this.#until);
  #ruleField = field(
    gettext("Rule"),
    this.#rule,
    gettext("As in a calendar file: FREQ, INTERVAL, BYDAY, BYMONTHDAY, COUNT, UNTIL."),
  );
  nodes = [
    el("div", { class: "when-pair" }, field(gettext("Repeat"), this.#kind), this.#untilField),
    this.#ruleField,
  ];

  constructor() {
    const choices = {
      "": gettext("Does not repeat"),
      ...named(),
      [CUSTOM]: gettext("Custom rule…"),
    };
    for (const [value, label] of Object.entries(choices))
      this.#kind.append(el("option", { value }, label));
  }

  /** @param {{repeat?: string | null, repeat_text?: string | null}} series */
  show({ repeat, repeat_text }) {
    const [, base, ...day] = /^(.*?)(?:;UNTIL=(\d{4})(\d\d)(\d\d))?$/.exec(repeat ?? "") ?? [];
    const isNamed = !repeat || base in named();
    this.#described.value = this.#rule.value = repeat ?? "";
    this.#described.textContent = repeat_text ?? "";
    if (isNamed) this.#described.remove();
    else this.#kind.add(this.#described, 1);
    this.#kind.value = isNamed ? base : repeat;
    this.#until.value = isNamed && day[0] ? day.join("-") : "";
    this.#arrange();
  }

  value() {
    const kind = this.#kind.value;
    if (kind === CUSTOM) return this.#rule.value.trim() || null;
    const until = kind in named() && this.#until.value.replaceAll("-", "");
    return until ? `${kind};UNTIL=${until}` : kind || null;
  }

  #arrange() {
    this.#ruleField.hidden = this.#kind.value !== CUSTOM;
    this.#untilField.hidden = !(this.#kind.value in named());
  }
}
