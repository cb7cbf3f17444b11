import { confirmDialog } from "../dialog.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { forgetDrafts } from "../stores/drafts.js";
import { outbox } from "../stores/outbox.js";

/** What was written here must not wait in the browser for whoever uses it next. */
export async function logOut() {
  const question = {
    title: gettext("Log out?"),
    text: gettext("Messages that have not been sent yet will be deleted."),
    confirmLabel: gettext("Log out"),
    danger: true,
  };
  if (!outbox.empty && !(await confirmDialog(question))) return;
  outbox.forget();
  forgetDrafts();
  find(document, "#log-out", "form").requestSubmit();
}
