import { api, ignoreApiError } from "../api.js";
import { delegate, find, fromTemplate } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { correctAddress, navigate, reopen } from "../router.js";
import { isInMainView } from "../stores/chat-events.js";
import { chats, chatUrl } from "../stores/chats.js";
import { outbox } from "../stores/outbox.js";
import { toast } from "../toast.js";
import { ConversationView, seqOf } from "./conversation.js";
import { chatFeatures } from "./features.js";
import { showHeader } from "./header.js";
import { listKept, listPins, listQuotes, listThreads } from "./lists.js";
import { Panel } from "./panel.js";
import { showThread } from "./thread.js";
/** @import { Visit } from "../router.js" */

/**
 * A mangled link still opens its chat.
 * @param {string | null} text
 */
const seqFrom = (text) => (/^\d{1,13}$/.test(text ?? "") && Number(text)) || null;

/** One chat: its header, its main view, and a panel beside that for a thread or a list. */
export class ChatView {
  element = fromTemplate("chat-view");
  #chat;
  #signal;
  #main;
  /** @type {Panel | null} */
  #panel = null;
  /** @type {ConversationView | null} */
  #thread = null;
  #visits = 0;

  /** @param {Chat} chat @param {AbortSignal} signal */
  constructor(chat, signal) {
    const root = this.element;
    this.#chat = chat;
    this.#signal = signal;
    this.#main = new ConversationView(find(root, ".conversation"), chat, null, signal);
    showHeader(root, chat, signal);
    for (const feature of chatFeatures) feature({ chat, root, signal });

    const { conversation } = this.#main;
    /** @param {string} action @param {(button: HTMLElement) => unknown} handler */
    const on = (action, handler) => delegate("click", `[data-action=${action}]`, handler, root);
    on("pins", () => listPins(this.#openList(), conversation));
    on("kept", () => listKept(this.#openList(), conversation));
    on("threads", () => listThreads(this.#openList(), conversation));
    on("quotes", (button) => listQuotes(this.#openList(), conversation, seqOf(button)));
    on("chat-details", async () =>
      (await import("../rooms/details/index.js")).showDetails({ chat, root, signal }),
    );
    chats.on("gone", (gone) => gone === chat && this.#shutOut(), signal);
    // The user was removed, and has been let in again.
    chats.on("change", () => (chats.get(chat.id) ?? chat) !== chat && reopen(), signal);
    signal.addEventListener("abort", () => this.#panel?.end());
  }

  get title() {
    return this.#chat.title;
  }

  /** @param {Visit} visit */
  async show({ query, returning }) {
    const visit = ++this.#visits;
    // Back leads to where the reader was, which may be far from the link that they came by.
    const wasHere = returning && visit === 1 && this.#main.conversation.history.loaded;
    const at = seqFrom(query.get("at"));
    let thread = seqFrom(query.get("thread"));
    if (visit === 1) this.#main.composer.enter();
    if (at) thread = await this.#threadOf(at);
    if (visit !== this.#visits || this.#signal.aborted) return;

    const linked = wasHere ? null : at;
    if (thread) this.#openThread(thread);
    else if (this.#thread && (!at || this.#panel?.coversChat)) this.#panel?.end();
    if (visit > 1 && !thread && !at && !this.element.contains(document.activeElement))
      this.#main.composer.enter();
    await Promise.all([
      this.#main.show(thread ? null : linked),
      thread && this.#thread?.show(linked),
    ]);
  }

  /**
   * The thread of a message that is only there.
   * @param {number} seq
   */
  async #threadOf(seq) {
    const message =
      this.#main.conversation.history.get(seq) ??
      (await api.get(`/chats/${this.#chat.id}/messages/${seq}`).catch(ignoreApiError));
    return message && !isInMainView(message) ? message.thread : null;
  }

  /** @param {number} root */
  #openThread(root) {
    if (this.#thread?.conversation.thread !== root) {
      const panel = this.#openPanel(() => navigate(chatUrl(this.#chat)));
      this.#thread = showThread(panel, this.#chat, root);
    }
    this.#thread.composer.enter();
  }

  #openList() {
    if (this.#thread) correctAddress(chatUrl(this.#chat));
    return this.#openPanel();
  }

  /** @param {() => unknown} [close] */
  #openPanel(close) {
    this.#panel?.end();
    this.#panel = new Panel(this.element, close);
    this.#panel.signal.addEventListener("abort", () => (this.#panel = this.#thread = null));
    return this.#panel;
  }

  /** What was being written stays in the composer, which says why it cannot be sent. */
  #shutOut() {
    const open = [this.#main, this.#thread].flatMap((view) => view?.conversation ?? []);
    for (const { draft, edits } of open) {
      for (const text of edits.values())
        draft.restore({ ...draft.read(), text, files: [], queued_at: Date.now() });
      edits.clear();
    }
    if (open.some(({ draft }) => !draft.empty) || outbox.waitingIn(this.#chat.id).length) return;
    toast(interpolate(gettext("You are no longer in %(title)s."), this.#chat), "info");
    navigate("/", { replace: true });
  }
}
