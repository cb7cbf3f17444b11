import { ignoreApiError } from "../api.js";
import { find } from "../dom.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { outbox } from "../stores/outbox.js";
import { Paced, painted } from "./paced.js";
import { Reading } from "./reading.js";
import { Rows } from "./rows.js";
import { Scroller } from "./scroller.js";
import { waitingMessages } from "./waiting.js";
/** @import { Conversation } from "../stores/conversations.js" */

const LOAD_WITHIN_PX = 900;
const USUAL_ROW_PX = 55;

/**
 * Shows a conversation's history and outbox, and loads more as the reader nears either end.
 * Emits `render` when the rows have changed, and `move` whenever what is on screen may have.
 * @extends {Emitter<{render: void, move: void}>}
 */
export class Timeline extends Emitter {
  #signal;
  #top;
  #tray;
  #rendering = new Paced(() => this.#signal.aborted || this.render());
  #loading = false;
  #lastShown = 0;
  /** While above 0, the rows on screen are not yet those that the reader will see. */
  #jumps = 0;

  /** @param {HTMLElement} frame @param {Conversation} conversation @param {AbortSignal} signal */
  constructor(frame, conversation, signal) {
    super();
    this.conversation = conversation;
    this.box = find(frame, ".timeline");
    this.rows = new Rows(find(frame, ".messages"), conversation.thread);
    this.scroller = new Scroller(this.box, signal);
    this.reading = new Reading(conversation);
    this.#signal = signal;
    this.#top = find(frame, ".history-top");
    this.#tray = new Rows(find(frame, ".waiting"), conversation.thread);

    const [renderSoon, moved] = [() => this.#rendering.request(), () => this.#moved()];
    conversation.history.on("change", () => this.#historyChanged(), signal);
    outbox.on("change", renderSoon, signal);
    // "Today" may have become "Yesterday".
    document.addEventListener("visibilitychange", renderSoon, { signal });
    this.scroller.on("move", moved);
    live.on("stale", moved, signal);
    addEventListener("focus", moved, { signal });
    document.addEventListener("focusin", moved, { signal });
  }

  get watched() {
    const covered = getComputedStyle(this.box).visibility === "hidden";
    return !document.hidden && document.hasFocus() && !covered;
  }

  /**
   * Loads the messages around a seq, or the newest for null, and calls `arrive` to scroll there.
   * @param {number | null} seq
   * @param {() => void} arrive
   */
  async jump(seq, arrive) {
    const { history } = this.conversation;
    this.#jumps += 1;
    try {
      const covered = seq === null ? history.atEnd : history.covers(seq);
      if (!covered) await history.moveTo(seq);
      if (this.#signal.aborted) return;
      this.reading.jumped = true;
      if (this.box.ariaBusy === "true" && this.#fillScreen(seq, arrive)) {
        await painted();
        if (this.#signal.aborted) return;
        this.#draw();
      } else {
        this.#draw();
        arrive();
      }
      this.box.ariaBusy = "false";
    } finally {
      this.#jumps -= 1;
    }
    this.#moved();
  }

  jumpToNewest() {
    return this.jump(null, () => this.scroller.scrollToBottom());
  }

  render() {
    const { history, mark } = this.conversation;
    const wasFollowing = this.scroller.following && !this.#jumps && history.loaded;
    this.#draw();
    // Following the newest never carries a message off the screen before it has been seen.
    const unseen = wasFollowing && this.reading.continuous && mark.firstUnread;
    const row = unseen && this.rows.element(unseen.seq);
    if (row && this.scroller.isCutOffAtTop(row)) {
      this.reading.lineAt = unseen.seq;
      this.#draw();
      this.scroller.reveal(this.rows.element("unread") ?? row, "start");
    } else if (wasFollowing && !history.atEnd && !row) this.jumpToNewest().catch(ignoreApiError);
    this.#moved();
  }

  /**
   * Draws only as much around a seq as a screen usually holds, which shows in half the time that
   * all would take. False if that has not filled the screen.
   * @param {number | null} seq
   * @param {() => void} arrive
   */
  #fillScreen(seq, arrive) {
    const { messages } = this.conversation.history;
    const count = Math.ceil(innerHeight / USUAL_ROW_PX);
    const place = seq === null ? messages.length : messages.findIndex((one) => one.seq >= seq);
    if (place < count) return false;
    this.#draw(place - count, place + count);
    arrive();
    const { toTop, toBottom } = this.scroller;
    return toTop > 0 && (toBottom >= 1 || place + count >= messages.length);
  }

  #historyChanged() {
    this.reading.noteArrivals(this.scroller.following && this.watched);
    // A hidden tab draws nothing, and must still have the first unread when it is looked at.
    this.#holdOn();
    this.#rendering.request();
  }

  #draw(from = 0, to = Infinity) {
    this.#rendering.cancel();
    const { history } = this.conversation;
    const { root, firstSeq, end } = history;
    const messages = history.messages.slice(from, to);
    const atStart = history.atStart && from === 0;
    const atEnd = history.atEnd && to >= history.messages.length;
    const waiting = waitingMessages(this.conversation);
    const shown = [...(root && atStart ? [root] : []), ...messages, ...(atEnd ? waiting : [])];
    this.scroller.preserve(() => {
      this.rows.show(shown, this.reading.lineAt, firstSeq);
      this.#tray.show(atEnd ? [] : waiting);
      this.#top.hidden = !atStart || Boolean(root);
      this.#top.dataset.firstSeq = String(firstSeq);
      this.scroller.showsNewest = atEnd;
      this.emit("render");
      return end !== this.#lastShown;
    });
    this.#lastShown = end;
  }

  #moved() {
    // With a render due, what is on screen is about to change.
    if (this.#jumps || this.#rendering.due || this.box.ariaBusy === "true" || this.#signal.aborted)
      return;
    const { following, visible, anchors } = this.scroller;
    const seqs = visible.map((row) => Number(row.dataset.seq));
    const [anchor] = following ? [] : anchors;
    this.conversation.place = anchor
      ? { seq: Number(anchor.row.dataset.seq), offset: anchor.offset }
      : null;
    this.reading.look(seqs, this.watched);
    this.#holdOn();
    this.#loadMore();
    this.emit("move");
  }

  #holdOn() {
    if (this.#jumps) return;
    const { history, mark, place } = this.conversation;
    history.focus = place?.seq ?? ((this.reading.continuous && mark.firstUnread?.seq) || null);
  }

  async #loadMore() {
    const { history } = this.conversation;
    const older = !history.atStart && this.scroller.toTop < LOAD_WITHIN_PX;
    const newer = !history.atEnd && this.scroller.toBottom < LOAD_WITHIN_PX;
    if (this.#loading || !(older || newer)) return;
    this.#loading = true;
    await (older ? history.loadOlder() : history.loadNewer()).catch(ignoreApiError);
    this.#loading = false;
  }
}
