// @ts-nocheck
// "Send later" beside the Send button, and "Remind me" on a message.
import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { gettext, interpolate } from "../i18n.js";
import { openMenu } from "../menu.js";
import { formatDateTime, formatTime } from "../time.js";
import { toast, toastError } from "../toast.js";
import { WhenFields } from "./when.js";

function presetItems(presets, choose, peer) {
  const labels = {
    in_an_hour: gettext("In an hour"),
    tomorrow: gettext("Tomorrow morning"),
    monday: gettext("Monday morning"),
    their_morning:
      peer?.time_zone &&
      interpolate(gettext("Their %(time)s"), {
        time: formatTime(presets.their_morning ?? 0, peer.time_zone),
      }),
  };
  const item = (name) =>
    presets[name] &&
    labels[name] && {
      label: labels[name],
      hint: formatDateTime(presets[name]),
      run: () => choose(name),
    };
  return [
    ...["in_an_hour", "tomorrow", "monday"].map(item),
    peer?.time_zone && {
      heading: interpolate(gettext("It is %(time)s for %(name)s"), {
        time: formatTime(Date.now(), peer.time_zone),
        name: peer.name,
      }),
    },
    item("their_morning"),
  ];
}

/**
 * `save({send_at, repeat})` stores the choice. An error from a preset goes to `onError`; the dialog
 * shows its own.
 */
async function offerTimes(anchor, { title, save, onError, chat, repeats }) {
  const { presets } = await api.get("/delayed/presets", { chat_id: chat?.id });
  const choosePreset = (name) => save({ send_at: presets[name] }).catch(onError);
  const chooseOwn = () => {
    const when = new WhenFields({ sendAt: presets.tomorrow, peer: chat?.peer, repeats });
    formDialog({
      title,
      body: when.nodes,
      submitLabel: gettext("Schedule"),
      onSubmit: () => save(when.value()),
    });
  };
  const own = repeats ? gettext("Pick a time, or repeat…") : gettext("Pick a time…");
  openMenu(anchor, [
    { heading: title },
    ...presetItems(presets, choosePreset, chat?.peer),
    "-",
    { label: own, icon: "calendar", run: chooseOwn },
  ]);
}

let saving = false;

async function scheduleDraft({ chat, draft, field }, when) {
  if (saving) return;
  const payload = draft.payload();
  saving = true;
  const entry = await api
    .post("/delayed", { chat_id: chat.id, ...payload, ...when })
    .finally(() => (saving = false));
  // Whatever was typed meanwhile stays.
  if (JSON.stringify(draft.payload()) === JSON.stringify(payload)) draft.clear();
  toast(interpolate(gettext("Scheduled: %(time)s."), { time: formatDateTime(entry.send_at) }));
  field.focus();
}

export async function offerSendLater(anchor, composer) {
  const { chat, draft } = composer;
  if (draft.uploading) return draft.showError(gettext("Wait until the files have been uploaded."));
  if (draft.empty)
    return draft.showError(gettext("Write a message first, then choose when it goes."));
  const onError = (error) => draft.showError(error.message);
  await offerTimes(anchor, {
    title: gettext("Schedule this message"),
    save: (when) => scheduleDraft(composer, when),
    onError,
    chat,
    repeats: true,
  });
}

export async function offerReminder(anchor, { chat_id, seq }) {
  const save = async ({ send_at }) => {
    const entry = await api.post("/delayed/reminders", { chat_id, seq, send_at });
    toast(
      interpolate(gettext("You will be reminded in Saved messages: %(time)s."), {
        time: formatDateTime(entry.send_at),
      }),
    );
  };
  await offerTimes(anchor, {
    title: gettext("Remind me"),
    save,
    onError: toastError,
    repeats: false,
  });
}
