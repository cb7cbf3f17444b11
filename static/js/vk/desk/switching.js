import { api } from "../../api.js";
import { formDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { navigate } from "../../router.js";
import { deskUrl } from "../links.js";

/** @param {Chat} chat */
export async function offerDesk(chat) {
  const switched = await formDialog({
    title: gettext("Switch this community to a desk?"),
    body: [
      gettext("From now on each customer gets one thread, and a queue shows who is waiting."),
      gettext(
        "Earlier messages stay where they are. Customers of the last seven days enter the queue.",
      ),
    ].map((text) => el("p", {}, text)),
    submitLabel: gettext("Switch to the desk"),
    onSubmit: () => api.post(`/chats/${chat.id}/vk/desk`),
  });
  if (switched) await navigate(deskUrl(chat.id));
}
