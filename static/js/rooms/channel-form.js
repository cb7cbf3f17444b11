import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { createAndOpen } from "./open.js";
import { PeoplePicker } from "./people-picker.js";
import { twinCheck } from "./twins.js";

/**
 * No maxlength: it would cut pasted text in silence, where the server names its limit.
 * @param {string} label
 * @param {Record<string, string | boolean>} attributes
 */
const field = (label, attributes) =>
  el(
    "label",
    { class: "field" },
    el("span", {}, label),
    el("input", { autocomplete: "off", ...attributes }),
  );

/** @param {string} value */
export const titleField = (value) =>
  field(gettext("Title"), { name: "title", value, required: true });
/** @param {string} value */
export const topicField = (value) =>
  field(gettext("Topic"), { name: "topic", value, placeholder: gettext("What is it for?") });

/** @param {boolean} isPrivate */
export function privacyField(isPrivate) {
  /** @param {boolean} value @param {string} label @param {string} hint */
  const choice = (value, label, hint) => {
    const radio = el("input", {
      type: "radio",
      name: "private",
      value: String(value),
      checked: value === isPrivate,
    });
    return el(
      "label",
      { class: "choice" },
      radio,
      el("span", {}, el("strong", {}, label), el("br"), el("span", { class: "hint" }, hint)),
    );
  };
  return el(
    "fieldset",
    { class: "stack tight" },
    el("legend", {}, gettext("Who can join")),
    choice(
      false,
      gettext("Public"),
      gettext("Anyone here can find it, join it and read its history."),
    ),
    choice(true, gettext("Private"), gettext("Only people who are added or have an invite link.")),
  );
}

/**
 * Those of the three fields that the form has, as the API takes them.
 * @param {FormData} data
 * @returns {{title?: string, topic?: string, private?: boolean}}
 */
export const channelValues = (data) => ({
  // The sidebar draws the # that people tend to type.
  title: data.get("title")?.toString().replace(/^\s*#/, ""),
  topic: data.get("topic")?.toString(),
  private: data.has("private") ? data.get("private") === "true" : undefined,
});

export function createChannel(title = "") {
  const people = new PeoplePicker({ eager: false });
  const goesAhead = twinCheck(gettext("Create another"));
  formDialog({
    title: gettext("New channel"),
    body: [
      titleField(title),
      topicField(""),
      privacyField(false),
      el("fieldset", {}, el("legend", {}, gettext("Members")), people.element),
    ],
    submitLabel: gettext("Create the channel"),
    async onSubmit(data) {
      const values = channelValues(data);
      const members = await people.usernames();
      if (!values.title || (await goesAhead({ title: values.title })))
        await createAndOpen({ kind: "channel", members, ...values });
    },
  });
}
