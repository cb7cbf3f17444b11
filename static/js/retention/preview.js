// @ts-nocheck
import { el, fill, icon } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { formatDateTime } from "../time.js";

const TYPING_PAUSE_MS = 250;

export const note = (level, iconName, ...content) =>
  el(
    "div",
    { class: `alert ${level}` },
    icon(iconName),
    el("div", { class: "stack tight" }, content),
  );

export function lossInWords(count) {
  if (!count) return gettext("Nothing would be removed.");
  const text = ngettext(
    "%(number)s message would be removed.",
    "%(number)s messages would be removed.",
    count,
  );
  return interpolate(text, { number: formatNumber(count) });
}

export function ruleInWords({ summary, reason, effective_at: from }) {
  const text = from
    ? gettext("Starting %(when)s, this chat %(keeps)s, because %(reason)s.")
    : gettext("This chat %(keeps)s, because %(reason)s.");
  return interpolate(text, { keeps: summary, reason, when: from && formatDateTime(from) });
}

/**
 * Shows in `output` what the choice would do. `onReady(false)` is called as soon as the choice
 * changes, and `onReady(true)` once its preview shows, so that nothing is saved unseen.
 * Returns a function that previews afresh.
 */
export function livePreview({ choice, output, load, render, onReady }) {
  let timer;
  let turn = 0;

  async function show(ownTurn) {
    try {
      const preview = await load(choice.read());
      if (ownTurn !== turn) return;
      fill(output, render(preview));
      onReady(true);
    } catch (error) {
      if (ownTurn === turn) fill(output, note("error", "alert", error.message));
    }
  }

  function update(delay = 0) {
    onReady(false);
    clearTimeout(timer);
    timer = setTimeout(show, delay, ++turn);
  }

  choice.element.addEventListener("input", () => update(TYPING_PAUSE_MS));
  update();
  return update;
}
