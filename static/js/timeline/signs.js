// What a timeline says of the messages that are not on screen, and of the other person's reading.
import { ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { find } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { chats } from "../stores/chats.js";
import { toastError } from "../toast.js";
import { jumpToUnread } from "./jumps.js";
/** @import { Timeline } from "./timeline.js" */

const PAUSE_MS = 300;

export class Signs {
  #timeline;
  #newest;
  #unreadBar;
  #seen;

  /**
   * @param {HTMLElement} frame
   * @param {Timeline} timeline
   * @param {HTMLElement} field The composer's.
   * @param {AbortSignal} signal
   */
  constructor(frame, timeline, field, signal) {
    this.#timeline = timeline;
    this.#newest = find(frame, ".newest");
    this.#unreadBar = find(frame, ".unread-bar");
    this.#seen = find(frame, ".seen");
    /** @param {HTMLElement} button @param {() => Promise<void>} run */
    const onPress = (button, run) =>
      button.addEventListener("click", () => {
        if (button.matches(":focus-visible")) field.focus();
        run().catch(toastError);
      });
    onPress(this.#newest, () => this.#skipToNewest());
    onPress(find(frame, ".to-unread"), () => jumpToUnread(timeline));
    onPress(find(frame, ".mark-read"), async () => {
      timeline.reading.markAllRead();
      timeline.render();
    });
    timeline.on("move", () => this.#show());
    chats.on("change", () => this.#show(), signal);
    this.#followMarkUnread(signal);
  }

  /** The button has named what it skips, so that counts as read. */
  async #skipToNewest() {
    const { reading, conversation } = this.#timeline;
    const { continuous } = reading;
    await this.#timeline.jumpToNewest();
    if (!continuous) return;
    conversation.mark.advance(conversation.history.lastSeq);
    this.#timeline.render();
  }

  /** @param {AbortSignal} signal */
  #followMarkUnread(signal) {
    const { conversation, reading } = this.#timeline;
    const check = coalesce(async () => {
      if (await conversation.mark.wentBack().catch(ignoreApiError)) {
        reading.held = true;
        reading.drawLine();
      }
      if (!signal.aborted) this.#timeline.render();
    }, PAUSE_MS);
    /** @param {ServerEvents["unread_changed"]} event */
    const concerns = ({ chat_id, thread }) =>
      !chat_id || (chat_id === conversation.chat.id && thread === conversation.thread);
    live.on("unread_changed", (event) => concerns(event) && check(), signal);
  }

  #show() {
    const { box, conversation, reading, scroller } = this.#timeline;
    if (box.ariaBusy === "true") return;
    const { chat, history, mark, thread } = conversation;
    const count = mark.unread;
    const values = { count: formatNumber(count) };
    const isBelow = count > 0 && reading.continuous;

    this.#newest.hidden = scroller.following;
    this.#newest.classList.toggle("primary", isBelow);
    find(this.#newest, "span").textContent = isBelow
      ? interpolate(ngettext("%(count)s new message", "%(count)s new messages", count), values)
      : gettext("Jump to the newest");

    this.#unreadBar.hidden = !count || reading.continuous;
    find(this.#unreadBar, "span").textContent = interpolate(
      ngettext("%(count)s unread message", "%(count)s unread messages", count),
      values,
    );

    const last = history.atEnd && !thread ? history.messages.at(-1) : null;
    const mine = last?.kind === "text" && last.author_id === page.me.id;
    this.#seen.hidden = !(mine && chat.peer && chat.peer.read_seq >= last.seq);
  }
}
