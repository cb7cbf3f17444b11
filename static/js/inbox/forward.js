import { api } from "../api.js";
import { chatSymbol } from "../chat/identity.js";
import { formDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { permalink } from "../messages/links.js";
import { quoteLine } from "../messages/row.js";
import { Combobox } from "../rooms/combobox.js";
import { matching } from "../rooms/matching.js";
import { chats } from "../stores/chats.js";
import { toast } from "../toast.js";

const CHATS_SHOWN = 6;

/** @param {Message} message */
export function forward(message) {
  /** @type {Chat | null} */
  let chosen = null;
  const comment = el("textarea", { name: "text", rows: 2, dir: "auto" });
  const audience = el("p", { class: "hint", role: "status" });

  /** @param {Chat | null} chat */
  function choose(chat) {
    chosen = chat;
    box.suggestions.hidden = Boolean(chat);
    fill(
      audience,
      chat &&
        interpolate(
          gettext(
            "Everybody in %(title)s will see this message, for as long as the original is kept.",
          ),
          chat,
        ),
    );
    if (!chat) return;
    box.input.value = chat.title;
    comment.focus();
  }

  /** @param {string} typed */
  const known = (typed) =>
    matching(
      chats.all.filter((chat) => chat.can_write),
      typed,
      (/** @type {Chat} */ chat) => [chat.title, chat.peer?.username],
    )
      .slice(0, CHATS_SHOWN)
      .map((/** @type {Chat} */ chat) => ({
        symbol: chatSymbol(chat, "small"),
        label: chat.title,
        hint: chat.peer ? `@${chat.peer.username}` : "",
        run: () => choose(chat),
      }));
  const box = new Combobox({ label: gettext("To which chat?"), known, fetched: async () => [] });
  box.input.addEventListener("input", () => choose(null));

  formDialog({
    title: gettext("Forward a message"),
    body: [
      el("div", { class: "quote" }, quoteLine(message)),
      el("div", { class: "stack tight" }, box.input, box.suggestions, audience),
      el("label", { class: "field" }, gettext("Add a few words, if you like"), comment),
    ],
    submitLabel: gettext("Forward"),
    async onSubmit() {
      if (!chosen) throw new Error(gettext("Choose a chat from the list."));
      const sent = await api.post(`/chats/${message.chat_id}/messages/${message.seq}/forward`, {
        chat_id: chosen.id,
        text: comment.value,
      });
      const link = el("a", { href: permalink(sent) }, gettext("Show in the chat"));
      toast([gettext("Forwarded."), " ", link]);
    },
  });
}
