import { confirmDialog } from "../dialog.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { outbox } from "../stores/outbox.js";

export async function logOut() {
  const question = {
    title: gettext("Log out?"),
    text: gettext("Messages that have not been sent yet will be deleted."),
    confirmLabel: gettext("Log out"),
    danger: true,
  };
  if (!outbox.empty && !(await confirmDialog(question))) return;
  find(document, "#log-out", "form").requestSubmit();
}
