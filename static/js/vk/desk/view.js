import { ConversationView } from "../../chat/conversation.js";
import { el, emptyState, fill, find, icon } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { navigate } from "../../router.js";
import { chats } from "../../stores/chats.js";
import { deskUrl } from "../links.js";
import { CustomerHeader } from "./customer.js";
// The composer would load it only when a conversation is open already.
import "./modes.js";
import { fetchCustomer, followDesk, problemBox } from "./parts.js";
import { Queue } from "./queue.js";
/** @import { Visit } from "../../router.js" */

/** A community's queue, and beside it the conversation with one customer. */
export class DeskView {
  element = el("div", { class: "chat desk" });
  #chat;
  #queue;
  #pane = el("div", { class: "conversation" });
  /** @type {number | null | undefined} */
  #peerId;
  #leave = new AbortController();

  /** @param {Chat} chat @param {AbortSignal} signal */
  constructor(chat, signal) {
    this.#chat = chat;
    this.#queue = new Queue(chat, this.title, signal);
    this.element.append(this.#queue.element, this.#pane);
    chats.on("gone", (gone) => gone === chat && navigate("/", { replace: true }), signal);
    signal.addEventListener("abort", () => this.#leave.abort());
  }

  get title() {
    return interpolate(gettext("Desk: %(title)s"), this.#chat);
  }

  /** @param {Visit} visit */
  show({ query }) {
    const typed = query.get("peer") ?? "";
    const peerId = /^-?\d{1,13}$/.test(typed) ? Number(typed) : null;
    this.element.classList.toggle("with-customer", peerId !== null);
    this.#queue.show(query.get("list"), peerId);
    if (peerId === this.#peerId) return;
    const hadFocus = this.#pane.contains(document.activeElement);
    this.#peerId = peerId;
    this.#leave.abort();
    this.#leave = new AbortController();
    if (peerId !== null) return this.#open(peerId, this.#leave.signal);
    const advice = gettext("Choose a customer in the queue. Who has waited longest is on top.");
    this.#showInstead(emptyState("users", gettext("No conversation is open"), advice));
    if (hadFocus) this.#queue.focus();
  }

  /** A new element each time, because a conversation leaves listeners on it. @param {Content} content */
  #showInstead(content) {
    const pane = el("div", { class: "conversation" }, content);
    this.#pane.replaceWith(pane);
    return (this.#pane = pane);
  }

  /** @param {number} peer_id @param {AbortSignal} signal */
  #open(peer_id, signal) {
    const chat = this.#chat;
    const problem = problemBox();
    const pane = this.#showInstead(problem);
    const back = () => navigate(this.#queue.address(null));
    /** @type {CustomerHeader | null} */
    let header = null;
    let thread = 0;

    const load = async () => {
      const customer = await fetchCustomer(chat.id, { peer_id });
      if (signal.aborted) return;
      if (header && customer?.thread !== thread) {
        this.#peerId = undefined;
        return navigate(location.href);
      }
      if (!customer) return fill(pane, gone(chat));
      if (header) return header.show(customer);
      thread = customer.thread;
      fill(pane, problem);
      const view = new ConversationView(pane, chat, thread, signal);
      header = new CustomerHeader(chat, customer, { back, jumpTo: (seq) => view.show(seq) });
      pane.prepend(header.element);
      view.timeline.box.ariaLabel = gettext("Messages of the conversation");
      fill(
        find(view.timeline.box, ".history-top"),
        el("p", {}, gettext("Earlier messages are no longer kept.")),
      );
      view.composer.enter();
      return view.show(null);
    };
    followDesk(chat.id, load, problem, signal);
  }
}

/** @param {Chat} chat */
function gone(chat) {
  const why = gettext("Its messages may have been removed by the channel's history rule.");
  const notice = emptyState("history", gettext("There is no such conversation"), why);
  notice.append(
    el(
      "a",
      { class: "button", href: deskUrl(chat.id) },
      icon("arrow-left"),
      gettext("Back to the queue"),
    ),
  );
  return notice;
}
