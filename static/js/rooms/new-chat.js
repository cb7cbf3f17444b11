import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { openChatWith } from "./open.js";
import { PeoplePicker } from "./people-picker.js";
import { twinCheck } from "./twins.js";

export function startChat() {
  const people = new PeoplePicker();
  const goesAhead = twinCheck(gettext("Start another"));
  const hint = gettext("Choose one person for a direct chat, or several for a group.");
  formDialog({
    title: gettext("New chat"),
    body: [el("p", { class: "muted" }, hint), people.element],
    submitLabel: gettext("Start the chat"),
    async onSubmit() {
      const members = await people.atLeastOne();
      if (members.length === 1 || (await goesAhead({ members }))) await openChatWith(members);
    },
  });
}
