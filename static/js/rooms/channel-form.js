// @ts-nocheck
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { createAndOpen } from "./open.js";
import { PeoplePicker } from "./people-picker.js";

// No maxlength: it would cut pasted text in silence, where the server names its limit.
const field = (label, attributes) =>
  el(
    "label",
    { class: "field" },
    el("span", {}, label),
    el("input", { autocomplete: "off", ...attributes }),
  );

export const titleField = (value) =>
  field(gettext("Title"), { name: "title", value, required: true });
export const topicField = (value) =>
  field(gettext("Topic"), { name: "topic", value, placeholder: gettext("What is it for?") });

export function privacyField(isPrivate) {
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

/** Those of the three fields that the form has, as the API takes them. */
export function channelValues(data) {
  // The sidebar draws the # that people tend to type.
  const read = {
    title: (text) => text.replace(/^\s*#/, ""),
    topic: String,
    private: (text) => text === "true",
  };
  return Object.fromEntries([...data].map(([name, value]) => [name, read[name](value)]));
}

export function createChannel(title = "") {
  const people = new PeoplePicker({ eager: false });
  formDialog({
    title: gettext("New channel"),
    body: [
      titleField(title),
      topicField(""),
      privacyField(false),
      el("fieldset", {}, el("legend", {}, gettext("Members")), people.element),
    ],
    submitLabel: gettext("Create the channel"),
    onSubmit: (data) =>
      createAndOpen({ kind: "channel", members: people.usernames, ...channelValues(data) }),
  });
}
