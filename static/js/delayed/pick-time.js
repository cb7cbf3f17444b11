// The dialogs that choose the time of a new message or reminder.
import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { unlessField } from "./conditions.js";
import { describeTimes } from "./preview.js";
import { WhenFields } from "./when.js";
/** @import { Chosen } from "./scheduling.js" */

/**
 * @typedef {object} Choice
 * @property {string} title
 * @property {string} start The time that is offered.
 * @property {(when: Chosen) => Promise<unknown>} save
 * @property {Chat["peer"]} [peer]
 */

/**
 * @param {Choice & {repeats: boolean, unless: boolean | null, intro?: Content}} choice `unless` ticks
 *   the box for "only if nobody answers", and null leaves it out.
 */
export function pickTime({ title, start, save, peer, repeats, unless, intro }) {
  const when = new WhenFields({
    start: { send_at: start },
    repeats,
    async preview(asked) {
      const times = await api.post("/delayed/preview", { send_at: "", ...asked });
      return { ...times, content: describeTimes(times, peer) };
    },
  });
  const { box, element } = unlessField(Boolean(unless), peer);
  formDialog({
    title,
    body: [intro, when.element, unless !== null && element],
    submitLabel: gettext("Schedule"),
    onSubmit: async () => save({ send_at: "", ...(await when.value()), unless_reply: box.checked }),
  });
}

/** @param {Choice} choice */
export const pickLatestTime = (choice) =>
  pickTime({
    ...choice,
    intro: el("p", {}, gettext("If they have not come online by this time, it goes anyway.")),
    repeats: false,
    unless: false,
    save: (when) => choice.save({ ...when, send_at: "online", latest: when.send_at }),
  });
