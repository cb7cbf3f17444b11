// "Send later" beside the Send button, and "Remind me" on a message.
import { api, messageOf } from "../api.js";
import { gettext, interpolate } from "../i18n.js";
import { openMenu } from "../menu.js";
import { formatDateTime, formatTime } from "../time.js";
import { toastError } from "../toast.js";
import { pickLatestTime, pickTime } from "./pick-time.js";
import { scheduleDraft, scheduleReminder } from "./scheduling.js";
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
  const back = peer?.reach.back_at && {
    label: gettext("When they are back"),
    hint: formatDateTime(peer.reach.back_at),
    run: () => choose("working_hours"),
  };
  if (!peer?.time_zone) return [...own, back];
  const now = { time: formatTime(Date.now(), peer.time_zone), name: peer.name };
  const morning = { time: formatTime(presets.their_morning ?? 0, peer.time_zone) };
  return [
    ...own,
    { heading: interpolate(gettext("It is %(time)s for %(name)s"), now) },
    back || item("their_morning", interpolate(gettext("Their %(time)s"), morning)),
  ];
}

/** @param {OpenComposer["draft"]} draft */
function isReady(draft) {
  if (draft.uploading) draft.showError(gettext("Wait until the files have been uploaded."));
  else if (draft.empty)
    draft.showError(gettext("Write a message first, then choose when it goes."));
  return !draft.uploading && !draft.empty;
}

/** @param {OpenComposer} composer @param {Chosen} when */
const saveDraft = ({ draft, field }, when) =>
  scheduleDraft(draft, when).then(() => setTimeout(() => field.focus()));

/** @param {OpenComposer} composer */
export const sendWhenBack = async (composer) =>
  isReady(composer.draft) && saveDraft(composer, { send_at: "working_hours" });

/** @param {Element} anchor @param {OpenComposer} composer */
export async function offerSendLater(anchor, composer) {
  const { chat, draft } = composer;
  const { peer } = chat;
  if (!isReady(draft)) return;
  const { presets } = await api.get("/delayed/presets", { chat_id: chat.id });
  const title = gettext("Schedule this message");
  /** @param {Chosen} when */
  const save = (when) => saveDraft(composer, when);
  /** @param {string} send_at */
  const choose = (send_at) => save({ send_at }).catch((error) => draft.showError(messageOf(error)));
  const dialog = { title, start: presets.tomorrow, save, peer };
  openMenu(anchor, [
    { heading: title },
    ...presetItems(presets, choose, peer),
    "-",
    peer &&
      !peer.online && {
        label: gettext("When they are next online…"),
        icon: "user",
        run: () => pickLatestTime({ ...dialog, title: gettext("Send when they are next online") }),
      },
    {
      label: gettext("Pick a time, or repeat…"),
      icon: "calendar",
      run: () =>
        pickTime({ ...dialog, repeats: true, unless: chat.kind === "saved" ? null : false }),
    },
    chat.kind !== "saved" && {
      label: gettext("Send now as urgent"),
      icon: "alert",
      run: () => composer.send({ urgent: true }),
    },
  ]);
}

/** @param {Element} anchor @param {Message} message */
export async function offerReminder(anchor, message) {
  const { presets } = await api.get("/delayed/presets");
  const title = gettext("Remind me");
  /** @param {Chosen} when */
  const save = (when) => scheduleReminder(message, when);
  /** @param {boolean} unless */
  const pick = (unless) => () =>
    pickTime({ title, start: presets.tomorrow, save, repeats: false, unless });
  openMenu(anchor, [
    { heading: title },
    ...presetItems(presets, (send_at) => save({ send_at }).catch(toastError)),
    "-",
    { label: gettext("Pick a time…"), icon: "calendar", run: pick(false) },
    { label: gettext("If nobody answers by…"), icon: "reply", run: pick(true) },
  ]);
}
