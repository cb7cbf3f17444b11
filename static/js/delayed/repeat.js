// @ts-nocheck
import { el } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { formatDay } from "../time.js";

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

/**
 * A rule as one of the named ones and its last day (YYYY-MM-DD, or ""); null if it is none of them.
 */
function recognise(rule) {
  const [, base, ...day] = rule.match(/^(.*?)(?:;UNTIL=(\d{4})(\d\d)(\d\d))?$/);
  return base in named() ? { base, until: day[0] ? day.join("-") : "" } : null;
}

export function describeRule(rule) {
  const known = recognise(rule);
  if (!known) return rule;
  const name = named()[known.base];
  return known.until
    ? interpolate(gettext("%(name)s, last day: %(day)s"), {
        name,
        day: formatDay(known.until, "UTC", "short"),
      })
    : name;
}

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
  #kind;
  #until = el("input", { type: "date" });
  #rule = el("input", {
    type: "text",
    spellcheck: "false",
    maxlength: 250,
    placeholder: "FREQ=MONTHLY;BYDAY=1MO;COUNT=6",
  });

  constructor(rule) {
    const choices = {
      "": gettext("Does not repeat"),
      ...named(),
      [CUSTOM]: gettext("Custom rule…"),
    };
    this.#kind = el(
      "select",
      {},
      Object.entries(choices).map(([value, label]) => el("option", { value }, label)),
    );
    const known = rule ? recognise(rule) : { base: "", until: "" };
    this.#kind.value = known?.base ?? CUSTOM;
    this.#until.value = known?.until ?? "";
    this.#rule.value = rule ?? "";

    const until = field(gettext("Last day (optional)"), this.#until);
    const custom = field(
      gettext("Rule"),
      this.#rule,
      gettext("As in a calendar file: FREQ, INTERVAL, BYDAY, BYMONTHDAY, COUNT, UNTIL."),
    );
    const arrange = () => {
      custom.hidden = this.#kind.value !== CUSTOM;
      until.hidden = !this.#kind.value || !custom.hidden;
    };
    this.#kind.addEventListener("input", arrange);
    arrange();
    this.nodes = [
      el("div", { class: "when-pair" }, field(gettext("Repeat"), this.#kind), until),
      custom,
    ];
  }

  value() {
    const kind = this.#kind.value;
    if (kind === CUSTOM) return this.#rule.value.trim() || null;
    if (!kind) return null;
    return this.#until.value ? `${kind};UNTIL=${this.#until.value.replaceAll("-", "")}` : kind;
  }
}
