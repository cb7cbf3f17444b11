import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { authorName, messageCard } from "../messages/body.js";
import { field } from "./field.js";
import { confirmScheduled, timeExample } from "./later.js";

/** @param {Message} message */
export async function replyOnVk(message) {
  // One id for the dialog, so that pressing Send again after a lost answer posts nothing twice.
  const clientId = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const audience = interpolate(
    gettext("%(name)s gets it on VK, from the community. It is shown in this channel too."),
    { name: authorName(message) },
  );
  const reply = await formDialog({
    title: gettext("Reply on VK"),
    submitLabel: gettext("Send to VK"),
    body: [
      messageCard(message),
      field(
        gettext("Your reply"),
        el("textarea", { name: "text", rows: 4, required: true, autofocus: true }),
        audience,
      ),
      field(
        gettext("Send later"),
        el("input", { name: "send_at", autocomplete: "off" }),
        timeExample(),
      ),
    ],
    onSubmit: (form) =>
      api.post(`/chats/${message.chat_id}/messages/${message.seq}/vk-reply`, {
        text: String(form.get("text")),
        send_at: String(form.get("send_at")).trim() || null,
        client_id: clientId,
      }),
  });
  if (reply?.delayed) confirmScheduled(reply.delayed.send_at);
}
