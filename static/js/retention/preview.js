import { messageOf } from "../api.js";
import { el, fill, icon } from "../dom.js";
import { costInWords, dueAnywayInWords, ruleInWords, sparedInWords } from "./words.js";
/** @import { Choice, Keep } from "./choice.js" */

const TYPING_PAUSE_MS = 250;

/** @param {string} level @param {string} iconName @param {Content[]} content */
export const note = (level, iconName, ...content) =>
  el(
    "div",
    { class: `alert ${level}` },
    icon(iconName),
    el("div", { class: "stack tight" }, content),
  );

/** @param {Schemas["ChatPreview"]} preview */
export const previewNote = ({ at_stake: cost, would_remove: gone, spared, ...rule }) =>
  note(
    cost ? "warning" : "",
    cost ? "alert" : "info",
    el("strong", {}, costInWords(cost)),
    el("p", {}, ruleInWords(rule), " ", rule.unattended ? "" : dueAnywayInWords(gone - cost)),
    spared > 0 && el("p", {}, sparedInWords(spared)),
  );

/**
 * Shows in `output` what the choice would do. `save` is disabled from the moment that the choice
 * changes until its preview shows, so that nothing is saved unseen.
 * Returns a function that previews afresh.
 * @param {Choice} choice
 * @param {(keep: Keep | null) => Promise<Content>} preview
 * @param {HTMLElement} output
 * @param {HTMLButtonElement} save
 */
export function livePreview(choice, preview, output, save) {
  let timer = 0;
  let turn = 0;

  /** @param {number} ownTurn */
  async function show(ownTurn) {
    try {
      const content = await preview(choice.read());
      if (ownTurn !== turn) return;
      fill(output, content);
      save.disabled = false;
    } catch (error) {
      if (ownTurn === turn) fill(output, note("error", "alert", messageOf(error)));
    }
  }

  function update(delay = 0) {
    save.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(show, delay, ++turn);
  }

  choice.element.addEventListener("input", () => update(TYPING_PAUSE_MS));
  update();
  return update;
}
