import { api } from "../api.js";
import { chatPath, currentChat } from "../chat/current.js";
import { draft } from "../composer/draft.js";
import { gettext } from "../i18n.js";
import { page } from "../page.js";
import { copyText, toastError } from "../toast.js";
import { permalink } from "./body.js";
import { addedActions } from "./menu-items.js";

const isMine = (message) => message.author_id === page.me.id;
const moderates = () =>
  ["channel", "group"].includes(currentChat.kind) &&
  (page.me.is_staff || currentChat.role !== "member");

export const canAnswer = (message) => message?.kind === "text" && currentChat.can_write;
const canEdit = (message) => canAnswer(message) && isMine(message);
const canRemove = (message) => canAnswer(message) && (isMine(message) || moderates());

/**
 * What a reader can do to a message, by its seq. The server has the last word on what is allowed.
 */
export class MessageActions {
  #history;
  #timeline;

  constructor(history, timeline) {
    this.#history = history;
    this.#timeline = timeline;
  }

  reply(seq) {
    if (!canAnswer(this.#history.get(seq))) return;
    draft.update({ reply_to: seq });
    document.getElementById("composer-text").focus();
  }

  async edit(seq) {
    const message = this.#history.get(seq);
    if (!canEdit(message)) return;
    const { Editor } = await import("./editor.js");
    Editor.open(this.#timeline.row(seq), message, (text) =>
      this.#change("patch", seq, "", { text }),
    );
  }

  editNewest() {
    this.edit(this.#history.messages.findLast(canEdit)?.seq);
  }

  async remove(seq) {
    if (!canRemove(this.#history.get(seq))) return;
    const { formDialog } = await import("../dialog.js");
    const body = gettext("Its text and files are removed for everyone. This cannot be undone.");
    formDialog({
      title: gettext("Delete this message?"),
      body,
      submitLabel: gettext("Delete"),
      danger: true,
      onSubmit: () => this.#change("delete", seq),
    });
  }

  toggleReaction(seq, emoji) {
    const given = this.#history.get(seq)?.reactions[emoji]?.includes(page.me.username);
    this.#change(given ? "delete" : "put", seq, `/reactions/${encodeURIComponent(emoji)}`).catch(
      toastError,
    );
  }

  async pickReaction(seq, anchor) {
    const { EmojiPicker } = await import("./emoji-picker.js");
    new EmojiPicker(anchor, (emoji) => this.toggleReaction(seq, emoji));
  }

  async showMenu(seq, anchor) {
    const { openMenu } = await import("../menu.js");
    const message = this.#history.get(seq);
    const pin = () =>
      this.#change(message.pinned ? "delete" : "put", seq, "/pin").catch(toastError);
    openMenu(anchor, [
      canEdit(message) && { label: gettext("Edit"), icon: "pencil", run: () => this.edit(seq) },
      canAnswer(message) && {
        label: message.pinned ? gettext("Unpin") : gettext("Pin"),
        icon: "pin",
        run: pin,
      },
      {
        label: gettext("Copy link"),
        icon: "link",
        run: () => copyText(location.origin + permalink(message), gettext("Link copied.")),
      },
      message.text && {
        label: gettext("Copy text"),
        icon: "copy",
        run: () => copyText(message.text),
      },
      ...addedActions(message, anchor),
      canRemove(message) && "-",
      canRemove(message) && {
        label: gettext("Delete"),
        icon: "trash",
        danger: true,
        run: () => this.remove(seq),
      },
    ]);
  }

  // The change normally shows through its event; verifying covers an event that was lost.
  async #change(method, seq, rest = "", body) {
    await api[method](chatPath(`/messages/${seq}${rest}`), body);
    await this.#history.verify();
  }
}
