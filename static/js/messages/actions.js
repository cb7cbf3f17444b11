import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { gettext } from "../i18n.js";
import { openMenu } from "../menu.js";
import { page } from "../page.js";
import { navigate } from "../router.js";
import { copyText, toastError } from "../toast.js";
import { Editor } from "./editor.js";
import { permalink, threadUrl } from "./links.js";
import { deletionNotes, editingBans, messageActions } from "./menu-items.js";
/** @import { Timeline } from "../timeline/timeline.js" */

/** What a reader can do to a message, by its seq. The server has the last word on what is allowed. */
export class MessageActions {
  #conversation;
  #timeline;
  #field;

  /** @param {Timeline} timeline @param {HTMLElement} field The composer's. */
  constructor(timeline, field) {
    this.#conversation = timeline.conversation;
    this.#timeline = timeline;
    this.#field = field;
    // A row leaves the page when the reader scrolls far away or turns to another chat.
    timeline.on("render", () =>
      this.#conversation.edits.forEach((_text, seq) => this.#showEditor(seq)),
    );
  }

  /** @param {number} seq */
  canAnswer(seq) {
    return this.#message(seq)?.kind === "text" && this.#conversation.chat.can_write;
  }

  /** @param {number} seq */
  canOpenThread(seq) {
    return !this.#conversation.thread && this.canAnswer(seq);
  }

  /** @param {number} seq */
  reply(seq) {
    if (!this.canAnswer(seq)) return;
    this.#conversation.draft.update({ reply_to: seq });
    this.#field.focus();
  }

  /** @param {number} seq */
  openThread(seq) {
    if (this.canOpenThread(seq))
      navigate(threadUrl(this.#conversation.chat.id, this.#message(seq)?.thread ?? seq));
  }

  /** @param {number} seq */
  edit(seq) {
    if (this.#canEdit(seq)) this.#showEditor(seq)?.focus();
  }

  editNewest() {
    const newest = this.#conversation.history.messages.findLast(({ seq }) => this.#canEdit(seq));
    if (newest) this.edit(newest.seq);
  }

  /** @param {number} seq */
  remove(seq) {
    const message = this.#message(seq);
    if (!message || !this.#canRemove(seq)) return;
    formDialog({
      title: gettext("Delete this message?"),
      body: [
        gettext("Its text and files are removed for everyone. This cannot be undone."),
        deletionNotes.map((provider) => provider(message)),
      ],
      submitLabel: gettext("Delete"),
      danger: true,
      onSubmit: () => this.#shown(api.delete(this.#path(seq))),
    });
  }

  /** @param {number} seq @param {string} emoji */
  toggleReaction(seq, emoji) {
    const given = this.#message(seq)?.reactions[emoji]?.includes(page.me.username);
    const path = /** @type {const} */ (`${this.#path(seq)}/reactions/${encodeURIComponent(emoji)}`);
    this.#shown(given ? api.delete(path) : api.put(path)).catch(toastError);
  }

  /** @param {number} seq */
  async keep(seq, on = true) {
    const [message, { keep, stopKeeping }] = [this.#message(seq), await import("./keeping.js")];
    if (message) await this.#shown((on ? keep : stopKeeping)(message)).catch(toastError);
  }

  /** @param {number} seq @param {HTMLElement} anchor */
  async pickReaction(seq, anchor) {
    const { EmojiPicker } = await import("./emoji-picker.js");
    new EmojiPicker(anchor, (emoji) => this.toggleReaction(seq, emoji));
  }

  /** @param {number} seq @param {HTMLElement} anchor */
  showMenu(seq, anchor) {
    const message = this.#message(seq);
    if (!message) return;
    const { chat, thread } = this.#conversation;
    const removable = this.#canRemove(seq);
    openMenu(anchor, [
      this.#canEdit(seq) && { label: gettext("Edit"), icon: "pencil", run: () => this.edit(seq) },
      this.canAnswer(seq) && {
        label: message.pinned ? gettext("Unpin") : gettext("Pin"),
        icon: "pin",
        run: () => this.#togglePin(message).catch(toastError),
      },
      this.#canKeep(message) && {
        label: gettext("Keep"),
        icon: "anchor",
        run: () => this.keep(seq),
      },
      this.#canStopKeeping(message) && {
        label: gettext("Stop keeping"),
        icon: "anchor",
        run: () => this.keep(seq, false),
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
      ...messageActions.map((provider) => provider(message, { chat, thread, anchor })),
      removable && "-",
      removable && {
        label: gettext("Delete"),
        icon: "trash",
        danger: true,
        run: () => this.remove(seq),
      },
    ]);
  }

  /** @param {number} seq */
  #message(seq) {
    return this.#conversation.history.get(seq);
  }

  /** @param {number} seq */
  #path(seq) {
    return /** @type {const} */ (`/chats/${this.#conversation.chat.id}/messages/${seq}`);
  }

  /** @param {number} seq */
  #canEdit(seq) {
    const message = this.#message(seq);
    return this.#isOwn(seq) && !editingBans.some((applies) => message && applies(message));
  }

  /** @param {number} seq */
  #isOwn(seq) {
    return this.canAnswer(seq) && this.#message(seq)?.author_id === page.me.id;
  }

  /** @param {number} seq */
  #canRemove(seq) {
    const { kind, role } = this.#conversation.chat;
    const moderates =
      ["channel", "group"].includes(kind) && (page.me.is_staff || role !== "member");
    return this.#isOwn(seq) || (this.canAnswer(seq) && moderates);
  }

  /** @param {Message} message */
  #canKeep({ seq, kept, keep_asked, forwarded, text }) {
    return this.canAnswer(seq) && !kept && !keep_asked && !(forwarded && !text);
  }

  /** @param {Message} message */
  #canStopKeeping({ seq, kept, author_id, author_is_bot }) {
    const { kind, archived } = this.#conversation.chat;
    const nobodyElseCan = ["direct", "saved"].includes(kind) && (author_is_bot || !author_id);
    return kept && !archived && (author_id === page.me.id || nobodyElseCan || this.#canRemove(seq));
  }

  /** @param {Message} message */
  async #togglePin(message) {
    const path = /** @type {const} */ (`${this.#path(message.seq)}/pin`);
    await this.#shown(message.pinned ? api.delete(path) : api.put(path));
    if (!message.pinned && this.#canKeep(message))
      (await import("./keeping.js")).offerKeeping(message);
  }

  /** @param {number} seq */
  #showEditor(seq) {
    const [row, message] = [this.#timeline.rows.element(seq), this.#message(seq)];
    /** @param {string} text */
    const save = (text) => this.#shown(api.patch(this.#path(seq), { text }));
    return row && message && Editor.in(row, message, this.#conversation.edits, save);
  }

  /**
   * A change normally shows through its event; verifying covers an event that was lost.
   * @param {Promise<unknown>} change
   */
  async #shown(change) {
    await change;
    await this.#conversation.history.verify();
  }
}
