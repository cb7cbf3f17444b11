// @ts-nocheck
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { openChatWith } from "./open.js";
import { PeoplePicker } from "./people-picker.js";

export function startChat() {
  const people = new PeoplePicker();
  formDialog({
    title: gettext("New chat"),
    body: [
      el(
        "p",
        { class: "muted" },
        gettext("Choose one person for a direct chat, or several for a group."),
      ),
      people.element,
    ],
    submitLabel: gettext("Start the chat"),
    onSubmit() {
      if (!people.usernames.length) throw new Error(gettext("Choose at least one person."));
      return openChatWith(people.usernames);
    },
  });
}
