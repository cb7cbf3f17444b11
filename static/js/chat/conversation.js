import { ignoreApiError } from "../api.js";
import { acceptDrops } from "../composer/attachments.js";
import { Composer } from "../composer/composer.js";
import { delegate, find, fromTemplate } from "../dom.js";
import { MessageActions } from "../messages/actions.js";
import { permalink } from "../messages/links.js";
import { offerToolbars } from "../messages/toolbar.js";
import { navigate } from "../router.js";
import { openConversation } from "../stores/conversations.js";
import { outbox } from "../stores/outbox.js";
import { announceArrivals } from "../timeline/announcer.js";
import { Expiry } from "../timeline/expiry.js";
import { jumpToMessage, openTimeline } from "../timeline/jumps.js";
import { handleKeys } from "../timeline/keyboard.js";
import { Signs } from "../timeline/signs.js";
import { Timeline } from "../timeline/timeline.js";
import { toastError } from "../toast.js";

/** @param {HTMLElement} element */
export const seqOf = (element) => Number(element.closest(".message")?.getAttribute("data-seq"));

/** A timeline over its composer: a chat's main view, or a thread. */
export class ConversationView {
  #signal;
  #opened = false;

  /**
   * @param {HTMLElement} root Where the two are put.
   * @param {Chat} chat
   * @param {number | null} thread
   * @param {AbortSignal} signal
   */
  constructor(root, chat, thread, signal) {
    const idPrefix = thread ? "thread-" : "";
    const conversation = openConversation(chat, thread, signal);
    const frame = fromTemplate("timeline-template", idPrefix);
    const timeline = new Timeline(frame, conversation, signal);
    const composer = new Composer(conversation, idPrefix, signal);
    const actions = new MessageActions(timeline, composer.field);
    this.conversation = conversation;
    this.timeline = timeline;
    this.composer = composer;
    this.#signal = signal;
    root.append(frame, composer.element);

    new Signs(frame, timeline, composer.field, signal);
    new Expiry(conversation.history, signal);
    announceArrivals(find(frame, ".announcer"), conversation, signal);
    offerToolbars(timeline.box, actions);
    handleKeys(timeline, actions, composer.field);
    acceptDrops(root, conversation);

    composer.on("edit-newest", () => actions.editNewest());
    composer.on("show-newest", () => timeline.jumpToNewest().catch(ignoreApiError));
    composer.on("send", () => {
      if (!conversation.mark.unread) timeline.reading.lineAt = null;
      timeline.jumpToNewest().catch(ignoreApiError);
    });

    /** @param {string} action @param {(button: HTMLElement) => unknown} handler */
    const on = (action, handler) => delegate("click", `[data-action=${action}]`, handler, frame);
    on("toggle-reaction", (button) =>
      actions.toggleReaction(seqOf(button), button.dataset.emoji ?? ""),
    );
    on("keep", (button) => actions.keep(seqOf(button)));
    on("stop-keeping", (button) => actions.keep(seqOf(button), false));
    on("take-back", (button) => outbox.takeBack(button.dataset.clientId ?? ""));
    on("jump", (quote) => {
      const seq = Number(quote.dataset.target);
      if (conversation.history.get(seq)) this.show(seq);
      else navigate(permalink({ chat_id: chat.id, seq }));
    });
  }

  /**
   * Call once it is in the page, and again for each message to go to.
   * @param {number | null} linkedSeq
   */
  async show(linkedSeq) {
    if (this.#opened) return linkedSeq && jumpToMessage(this.timeline, linkedSeq).catch(toastError);
    this.#opened = true;
    await openTimeline(this.timeline, linkedSeq, this.#signal);
  }
}
