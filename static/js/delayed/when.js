// @ts-nocheck
import { api } from "../api.js";
import { el, fill, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { dayOf, formatFull, formatRelative, formatTime, timeZone } from "../time.js";
import { field, RepeatFields } from "./repeat.js";

const TYPING_PAUSE_MS = 150;

const clockOf = (time) =>
  new Date(time).toLocaleTimeString("en-GB", { timeZone, timeStyle: "short" });

export const zoneNote = () => [
  interpolate(gettext("Times are in %(zone)s."), { zone: timeZone.replaceAll("_", " ") }),
  " ",
  el("a", { href: "/settings" }, gettext("Change the time zone")),
];

/**
 * A typed time, a date and time picker and a repeat rule, over the times that the server makes of
 * them.
 * Their form cannot be submitted while those times are out of date.
 */
export class WhenFields {
  #typed = el("input", {
    type: "text",
    maxlength: 100,
    autocomplete: "off",
    placeholder: gettext("in 20 min, tomorrow 9am, 25.12 18:30"),
  });
  #date = el("input", { type: "date" });
  #time = el("input", { type: "time" });
  #preview = el("div", { role: "status" });
  #repeat;
  #peer;
  #asked;
  #outcome;
  #timer;
  #round = 0;
  /** False until the user changes something, so that saving leaves the stored instant alone. */
  changed = false;

  constructor({ sendAt, repeat = null, upcoming = [], peer = null, repeats = true }) {
    this.#peer = peer;
    this.#asked = sendAt;
    this.#repeat = repeats ? new RepeatFields(repeat) : null;
    this.#setPicker(sendAt);
    this.#show({ send_at: sendAt, upcoming });
    const picker = el(
      "div",
      { class: "when-pair" },
      field(gettext("Date"), this.#date),
      field(gettext("Time"), this.#time),
    );
    const oninput = ({ target }) => this.#edited(target);
    this.nodes = el(
      "div",
      { class: "form", oninput },
      field(gettext("When"), this.#typed),
      picker,
      this.#repeat?.nodes,
      this.#preview,
      el("p", { class: "hint" }, zoneNote()),
    );
  }

  /** `{send_at, repeat}` as previewed. Throws what the preview complains of. */
  value() {
    if (this.#outcome instanceof Error) {
      if (this.#outcome.temporary) this.#resolve(++this.#round);
      throw this.#outcome;
    }
    return { send_at: this.#outcome.send_at, repeat: this.#repeat?.value() ?? null };
  }

  #edited(input) {
    if (input === this.#date || input === this.#time) this.#typed.value = "";
    if ([this.#typed, this.#date, this.#time].includes(input)) {
      this.#asked =
        this.#typed.value.trim() ||
        (this.#date.value && this.#time.value && `${this.#date.value}T${this.#time.value}`);
    }
    this.changed = true;
    this.#allowSubmit(false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#resolve.bind(this, ++this.#round), TYPING_PAUSE_MS);
  }

  async #resolve(round) {
    const question = { send_at: this.#asked, repeat: this.#repeat?.value() };
    const outcome = this.#asked
      ? await api.post("/delayed/preview", question).catch((error) => error)
      : new Error(gettext("Choose a date and a time."));
    if (round !== this.#round) return;
    if (this.#typed.value && !(outcome instanceof Error)) this.#setPicker(outcome.send_at);
    this.#show(outcome);
    this.#allowSubmit(true);
  }

  #allowSubmit(allowed) {
    const submit = this.nodes.closest("form")?.querySelector("button:not([type=button])");
    if (submit) submit.disabled = !allowed;
  }

  #setPicker(time) {
    if (time) [this.#date.value, this.#time.value] = [dayOf(time), clockOf(time)];
  }

  #show(outcome) {
    this.#outcome = outcome;
    const failed = outcome instanceof Error;
    this.#preview.className = `alert when-preview ${failed ? "warning" : ""}`;
    fill(
      this.#preview,
      icon(failed ? "alert" : "clock"),
      el("div", {}, failed ? outcome.message : this.#describe(outcome)),
    );
  }

  #describe({ send_at, upcoming }) {
    const zone = this.#peer?.time_zone;
    const theirs =
      zone && zone !== timeZone
        ? interpolate(gettext("%(time)s for %(name)s"), {
            time: formatTime(send_at, zone),
            name: this.#peer.name,
          })
        : null;
    const aside = el(
      "p",
      { class: "muted" },
      [formatRelative(send_at), theirs].filter(Boolean).join(" · "),
    );
    if (upcoming.length < 2) return [el("strong", {}, formatFull(send_at)), aside];
    return [
      el("strong", {}, gettext("Next times")),
      el(
        "ol",
        {},
        upcoming.map((time) => el("li", {}, formatFull(time))),
      ),
      aside,
    ];
  }
}
