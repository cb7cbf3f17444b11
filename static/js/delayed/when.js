import { ApiError, messageOf } from "../api.js";
import { el, fill, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { dayOf, timeZone } from "../time.js";
import { field, RepeatFields } from "./repeat.js";

const TYPING_PAUSE_MS = 150;

/**
 * @typedef {{send_at?: string, repeat?: string | null}} When As the API takes it.
 * @typedef {{send_at: string} & Partial<Schemas["TimePreview"]>} Times
 * @typedef {Times & {content: Content}} Preview
 */

export const zoneNote = () => [
  interpolate(gettext("Times are in %(zone)s."), { zone: timeZone.replaceAll("_", " ") }),
  " ",
  el("a", { href: "/settings" }, gettext("Change the time zone")),
];

/** A typed time, a date and time picker and a repeat rule, over what the server makes of them. */
export class WhenFields {
  #typed = el("input", { type: "text", maxlength: 100, autocomplete: "off" });
  #date = el("input", { type: "date" });
  #time = el("input", { type: "time" });
  #shown = el("div", { class: "alert when-preview", role: "status" });
  #repeat = new RepeatFields();
  #preview;
  /** @type {Times} */
  #start;
  /** @type {When} */
  #asked = {};
  /** @type {Promise<Preview> | null} Null until the server has been asked about `#asked`. */
  #answer = null;
  /** The typed phrase names a series, which the repeat fields show in place of their own. */
  #typedSeries = false;
  #timer = 0;

  /**
   * @param {object} options
   * @param {Times} options.start
   * @param {(when: When) => Promise<Preview>} options.preview
   * @param {boolean} [options.repeats]
   * @param {boolean} [options.onlyChanges] Leaves out what is untouched, so that it stays exact.
   */
  constructor({ start, preview, repeats = true, onlyChanges = false }) {
    this.#preview = preview;
    this.#start = start;
    this.#typed.placeholder = repeats
      ? gettext("in 20 min, tomorrow 9am, every weekday at 9")
      : gettext("in 20 min, tomorrow 9am, 25.12 18:30");
    this.element = el(
      "div",
      { class: "form", oninput: ({ target }) => this.#edited(target) },
      field(gettext("When"), this.#typed),
      el(
        "div",
        { class: "when-pair" },
        field(gettext("Date"), this.#date),
        field(gettext("Time"), this.#time),
      ),
      repeats && this.#repeat.nodes,
      this.#shown,
      el("p", { class: "hint" }, zoneNote()),
    );
    this.#setPicker(start.send_at);
    if (!onlyChanges) this.#asked.send_at = start.send_at;
    this.restart(start);
  }

  /**
   * Shows these times in the fields that the user has not touched.
   * @param {Times} start
   */
  restart(start) {
    this.#start = start;
    if (!("send_at" in this.#asked)) this.#setPicker(start.send_at);
    if (!("repeat" in this.#asked)) this.#repeat.show(start);
    this.#ask();
  }

  /**
   * What to save to get what the preview says. It waits for that, and throws its complaint.
   * @returns {Promise<When>}
   */
  async value() {
    const asked = { ...this.#asked };
    const isTyped = Boolean(this.#typed.value.trim());
    const { send_at, repeat, time_zone } = await (this.#answer ?? this.#ask());
    // "In 20 min" must not move on from what was shown. A series needs its phrase's zone.
    const needsPhrase = this.#typedSeries || (repeat && time_zone !== timeZone);
    return isTyped && !needsPhrase ? { ...asked, send_at } : asked;
  }

  /** @param {EventTarget} input */
  #edited(input) {
    const isPicker = input === this.#date || input === this.#time;
    const isRepeat = !isPicker && input !== this.#typed;
    // Touching a field that shows part of a typed series takes over the rest of it as it is shown.
    const takesOver = this.#typedSeries && input !== this.#typed;
    if (isPicker || takesOver) this.#typed.value = "";
    if (isRepeat || takesOver) this.#asked.repeat = this.#repeat.value();
    if (!isRepeat || takesOver) {
      const picked = this.#date.value && this.#time.value;
      this.#asked.send_at =
        this.#typed.value.trim() || (picked && `${this.#date.value}T${this.#time.value}`);
    }
    if (takesOver) this.#typedSeries = false;
    this.#answer = null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), TYPING_PAUSE_MS);
  }

  #ask() {
    clearTimeout(this.#timer);
    const answer =
      this.#asked.send_at === ""
        ? Promise.reject(new Error(gettext("Choose a date and a time.")))
        : this.#preview({ ...this.#asked });
    this.#answer = answer;
    answer.then(
      (preview) => this.#answer === answer && this.#showPreview(preview),
      (error) => this.#answer === answer && this.#showProblem(error),
    );
    return answer;
  }

  /** @param {Preview} preview */
  #showPreview(preview) {
    const isTyped = Boolean(this.#typed.value.trim());
    const chosen = "repeat" in this.#asked ? this.#asked.repeat : this.#start.repeat;
    const wasTypedSeries = this.#typedSeries;
    // A repetition that was chosen beside the phrase is either the same or refused.
    this.#typedSeries =
      isTyped && !this.#asked.repeat && (preview.repeat ?? null) !== (chosen ?? null);
    if (isTyped) this.#setPicker(preview.send_at);
    if (this.#typedSeries || wasTypedSeries) this.#repeat.show(preview);
    this.#shown.classList.remove("warning");
    fill(this.#shown, icon("clock"), el("div", { class: "grow" }, preview.content));
  }

  /** @param {unknown} error */
  #showProblem(error) {
    if (error instanceof ApiError && error.temporary) this.#answer = null;
    this.#shown.classList.add("warning");
    fill(this.#shown, icon("alert"), el("div", {}, messageOf(error)));
  }

  /** @param {string} time */
  #setPicker(time) {
    this.#date.value = dayOf(time);
    this.#time.value = new Date(time).toLocaleTimeString("en-GB", { timeZone, timeStyle: "short" });
  }
}
