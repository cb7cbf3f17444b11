import { ignoreApiError } from "../api.js";
import { currentChat } from "../chat/current.js";
import { outbox } from "../composer/outbox.js";
import { Emitter } from "../emitter.js";
import { gettext } from "../i18n.js";
import { toast } from "../toast.js";
import { Rows } from "./rows.js";
import { Scroller } from "./scroller.js";

const LOAD_WITHIN_PX = 900;
const HIGHLIGHT_MS = 2500;
const TOO_MANY_TO_WATCH = 20;

/**
 * Shows the history and the outbox, and loads more as the reader nears either end. Emits `move`.
 */
export class Timeline extends Emitter {
  #history;
  #rows;
  #scroller;
  #top = document.getElementById("history-top");
  #frame = null;
  #loading = false;
  #unreadFrom = currentChat.unread ? currentChat.read_seq + 1 : null;
  #knownLastSeq;
  #lastShown = null;

  constructor(box, history) {
    super();
    this.#history = history;
    this.#knownLastSeq = history.lastSeq;
    this.#rows = new Rows(box.querySelector(".messages"));
    this.#scroller = new Scroller(box);
    history.on("change", () => this.#historyChanged());
    outbox.on("change", () => this.#renderSoon());
    // "Today" may have become "Yesterday".
    document.addEventListener("visibilitychange", () => this.#renderSoon());
  }

  get following() {
    return this.#scroller.following;
  }
  get watched() {
    return !document.hidden && document.hasFocus();
  }
  get lastVisibleSeq() {
    return Number(this.#scroller.visible.at(-1)?.dataset.seq ?? 0);
  }

  /** Shows a linked message, else the first unread one, else the newest. */
  open(linkedSeq) {
    this.#render();
    if (linkedSeq) this.#highlight(linkedSeq);
    else if (this.#rows.element("unread"))
      this.#scroller.reveal(this.#rows.element("unread"), "start");
    this.#scroller.on("move", () => this.#moved());
    this.#moved();
  }

  async jumpTo(seq) {
    if (!this.#history.get(seq) && seq >= this.#history.firstSeq) await this.#history.moveTo(seq);
    this.#render();
    this.#highlight(seq);
  }

  async jumpToNewest() {
    if (!this.#history.atEnd) await this.#history.moveTo(null);
    this.#render();
    this.#scroller.scrollToBottom();
  }

  forgetUnread() {
    this.#unreadFrom = null;
  }

  row(seq) {
    return this.#rows.element(seq);
  }

  #highlight(seq) {
    const row = this.row(seq);
    if (!row) return toast(gettext("That message is not in this chat's history."), "info");
    this.#scroller.reveal(row, "center");
    row.focus({ preventScroll: true });
    row.classList.add("highlighted");
    setTimeout(() => row.classList.remove("highlighted"), HIGHLIGHT_MS);
  }

  #historyChanged() {
    const arrived = this.#history.lastSeq - this.#knownLastSeq;
    const unseen = arrived > 0 && (!this.following || !this.watched || arrived > TOO_MANY_TO_WATCH);
    if (unseen && currentChat.read_seq >= this.#knownLastSeq)
      this.#unreadFrom = this.#knownLastSeq + 1;
    this.#knownLastSeq = this.#history.lastSeq;
    this.#renderSoon();
  }

  #renderSoon() {
    this.#frame ??= requestAnimationFrame(() => this.#render());
  }

  #render() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    const history = this.#history;
    const messages = history.atEnd
      ? [...history.messages, ...outbox.waitingIn(currentChat.id)]
      : history.messages;
    this.#scroller.preserve(() => {
      this.#rows.show(messages, this.#unreadFrom);
      this.#top.hidden = !history.atStart;
      this.#top.dataset.firstSeq = history.firstSeq;
      this.#scroller.showsNewest = history.atEnd;
      const before = this.#lastShown;
      this.#lastShown = history.end;
      return before !== history.end;
    });
  }

  #moved() {
    const { following, visible } = this.#scroller;
    this.#history.focus = following || !visible.length ? null : Number(visible[0].dataset.seq);
    // With a render due, the distances to the ends are about to change.
    if (!this.#frame) this.#loadMore();
    this.emit("move");
  }

  async #loadMore() {
    const history = this.#history;
    const older = !history.atStart && this.#scroller.toTop < LOAD_WITHIN_PX;
    const newer = !history.atEnd && this.#scroller.toBottom < LOAD_WITHIN_PX;
    if (this.#loading || !(older || newer)) return;
    this.#loading = true;
    await (older ? history.loadOlder() : history.loadNewer()).catch(ignoreApiError);
    this.#loading = false;
  }
}
