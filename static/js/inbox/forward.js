import { api } from "../api.js";
import { chatSymbol } from "../chat/identity.js";
import { formDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { permalink } from "../messages/links.js";
import { quoteLine } from "../messages/row.js";
import { page } from "../page.js";
import { Combobox, personOption } from "../rooms/combobox.js";
import { matching } from "../rooms/matching.js";
import { chats } from "../stores/chats.js";
import { toast } from "../toast.js";

const SHOWN = 6;

/** @typedef {Chat | {title: string, peer: Person}} Target */

/** @param {Target} target */
function whoWillSee({ title, peer }) {
  const sentence = peer
    ? gettext("%(title)s will see this message, for as long as the original is kept.")
    : gettext("Everybody in %(title)s will see this message, for as long as the original is kept.");
  return interpolate(sentence, { title });
}

/** @param {Target} target */
const chatOf = async (target) =>
  "id" in target ? target : api.post("/chats", { kind: "direct", members: [target.peer.username] });

/** @param {Message} message */
export function forward(message) {
  /** @type {Target | null} */
  let chosen = null;
  const comment = el("textarea", { name: "text", rows: 2, dir: "auto" });
  const audience = el("p", { class: "hint", role: "status" });

  /** @param {Target | null} target */
  function choose(target) {
    chosen = target;
    box.suggestions.hidden = Boolean(target);
    fill(audience, target && whoWillSee(target));
    if (!target) return;
    box.input.value = target.title;
    comment.focus();
  }

  /**
   * People with whom there is no direct chat yet.
   * @param {string} typed
   */
  async function fetched(typed) {
    if (!typed) return [];
    const { users } = await api.get("/users", { q: typed });
    const listed = new Set([page.me.id, ...chats.all.map((chat) => chat.peer?.id)]);
    return users
      .filter(({ id }) => !listed.has(id))
      .slice(0, SHOWN)
      .map((peer) => personOption(peer, () => choose({ title: peer.name, peer })));
  }

  /** @param {string} typed */
  const known = (typed) =>
    matching(
      chats.all.filter((chat) => chat.can_write),
      typed,
      (/** @type {Chat} */ chat) => [chat.title, chat.peer?.username],
    )
      .slice(0, SHOWN)
      .map((/** @type {Chat} */ chat) => ({
        symbol: chatSymbol(chat, "small"),
        label: chat.title,
        hint: chat.peer ? `@${chat.peer.username}` : "",
        run: () => choose(chat),
      }));
  const box = new Combobox({ label: gettext("To which chat?"), known, fetched });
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
        chat_id: (await chatOf(chosen)).id,
        text: comment.value,
      });
      const link = el("a", { href: permalink(sent) }, gettext("Show in the chat"));
      toast([gettext("Forwarded."), " ", link]);
    },
  });
}
