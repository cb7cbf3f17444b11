// "Send later" beside the Send button, and "Remind me" on a message.
import { api, messageOf } from "../api.js";
import { formDialog } from "../dialog.js";
import { gettext, interpolate } from "../i18n.js";
import { openMenu } from "../menu.js";
import { formatDateTime, formatTime } from "../time.js";
import { toastError } from "../toast.js";
import { describeTimes } from "./preview.js";
import { scheduleDraft, scheduleReminder } from "./scheduling.js";
import { WhenFields } from "./when.js";
/** @import { OpenComposer } from "../chat/features.js" */
/** @import { Chosen } from "./scheduling.js" */

/**
 * @param {Record<string, string>} presets
 * @param {(sendAt: string) => unknown} choose
 * @param {Chat["peer"]} [peer]
 */
function presetItems(presets, choose, peer) {
  /** @param {string} name @param {string} label */
  const item = (name, label) =>
    name in presets && {
      label,
      hint: formatDateTime(presets[name]),
      run: () => choose(presets[name]),
    };
  const own = [
    item("in_an_hour", gettext("In an hour")),
    item("tomorrow", gettext("Tomorrow morning")),
    item("monday", gettext("Monday morning")),
  ];
  if (!peer?.time_zone) return own;
  const now = { time: formatTime(Date.now(), peer.time_zone), name: peer.name };
  const morning = { time: formatTime(presets.their_morning ?? 0, peer.time_zone) };
  return [
    ...own,
    { heading: interpolate(gettext("It is %(time)s for %(name)s"), now) },
    item("their_morning", interpolate(gettext("Their %(time)s"), morning)),
  ];
}

/**
 * @param {Element} anchor
 * @param {object} options
 * @param {string} options.title
 * @param {(when: Chosen) => Promise<unknown>} options.save
 * @param {(error: unknown) => unknown} options.onError For a preset; the dialog shows its own.
 * @param {boolean} options.repeats
 * @param {Chat} [options.chat]
 */
async function offerTimes(anchor, { title, save, onError, repeats, chat }) {
  const { presets } = await api.get("/delayed/presets", { chat_id: chat?.id });
  const chooseOwn = () => {
    const when = new WhenFields({
      start: { send_at: presets.tomorrow },
      repeats,
      async preview(asked) {
        const times = await api.post("/delayed/preview", { send_at: "", ...asked });
        return { ...times, content: describeTimes(times, chat?.peer) };
      },
    });
    const onSubmit = async () => save({ send_at: "", ...(await when.value()) });
    formDialog({ title, body: when.element, submitLabel: gettext("Schedule"), onSubmit });
  };
  const own = repeats ? gettext("Pick a time, or repeat…") : gettext("Pick a time…");
  openMenu(anchor, [
    { heading: title },
    ...presetItems(presets, (send_at) => save({ send_at }).catch(onError), chat?.peer),
    "-",
    { label: own, icon: "calendar", run: chooseOwn },
  ]);
}

/** @param {Element} anchor @param {OpenComposer} composer */
export async function offerSendLater(anchor, { chat, draft, field }) {
  if (draft.uploading) return draft.showError(gettext("Wait until the files have been uploaded."));
  if (draft.empty)
    return draft.showError(gettext("Write a message first, then choose when it goes."));
  await offerTimes(anchor, {
    title: gettext("Schedule this message"),
    save: (when) => scheduleDraft(draft, when).then(() => setTimeout(() => field.focus())),
    onError: (error) => draft.showError(messageOf(error)),
    repeats: true,
    chat,
  });
}

/** @param {Element} anchor @param {Message} message */
export const offerReminder = (anchor, message) =>
  offerTimes(anchor, {
    title: gettext("Remind me"),
    save: (when) => scheduleReminder(message, when),
    onError: toastError,
    repeats: false,
  });
