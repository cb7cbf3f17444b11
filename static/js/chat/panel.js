import { api } from "../api.js";
import { coalesce } from "../coalesce.js";
import { draft } from "../composer/draft.js";
import { el, emptyState, fill, icon, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { messageCard } from "../messages/body.js";
import { onChatEvent } from "../timeline/sync.js";
import { chatPath, currentChat } from "./current.js";

const PAUSE_MS = 300;

let shown = null;

const cards = (messages) => messages.map((message) => messageCard(message));

/**
 * A list of messages beside the timeline, read again whenever `concerns(message)` says an event
 * touches it.
 */
class Panel {
  #opener = document.activeElement;
  #body = el("div", { class: "panel-body", tabindex: 0 }, el("span", { class: "spinner" }));
  #element;
  #stops;

  constructor(history, { title, load, concerns, footer }) {
    shown?.close();
    shown = this;
    const close = iconButton("close", gettext("Close"), () => this.close());
    const header = el("header", { class: "panel-header" }, el("h2", {}, title), close);
    this.#element = el(
      "section",
      { class: "panel", "aria-label": title },
      header,
      this.#body,
      footer,
    );
    this.#element.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    this.#element.addEventListener(
      "click",
      (event) =>
        event.target.closest("a.message-time, .panel-footer button") && this.#uncoverChat(),
    );
    document.querySelector(".chat").append(this.#element);
    close.focus();

    const explain = (error) =>
      error.status === 404
        ? emptyState("hourglass", gettext("Gone"), gettext("The original message is gone."))
        : el("p", { class: "alert error" }, error.message);
    const refresh = coalesce(async () => fill(this.#body, await load().catch(explain)), PAUSE_MS);
    let { firstSeq } = history;
    this.#stops = [
      live.on("stale", refresh),
      onChatEvent(["message", "message_changed"], (event) => concerns(event) && refresh()),
      history.on("change", () => {
        if (history.firstSeq !== firstSeq) refresh();
        firstSeq = history.firstSeq;
      }),
    ];
    refresh();
  }

  close() {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#stops.forEach((stop) => stop());
    this.#element.remove();
    shown = null;
    if (hadFocus) this.#opener.focus({ preventScroll: true });
  }

  // On a narrow screen the panel lies over the timeline and the composer.
  #uncoverChat() {
    if (getComputedStyle(this.#element).position === "absolute") this.close();
  }
}

export function showPins(history) {
  const nothing = () =>
    emptyState(
      "pin",
      gettext("Nothing is pinned"),
      gettext("Pin a message from its menu to keep it at hand for everyone here."),
    );
  new Panel(history, {
    title: gettext("Pinned messages"),
    concerns: ({ type }) => type === "message_changed",
    async load() {
      const { messages } = await api.get(chatPath("/pins"));
      return messages.length ? cards(messages) : nothing();
    },
  });
}

export function showThread(history, seq) {
  const reply = () => {
    draft.update({ reply_to: seq });
    document.getElementById("composer-text").focus();
  };
  const replyButton = el(
    "button",
    { type: "button", class: "button block", onclick: reply },
    icon("reply"),
    gettext("Reply in this thread"),
  );
  new Panel(history, {
    title: gettext("Thread"),
    footer: currentChat.can_write && el("div", { class: "panel-footer" }, replyButton),
    concerns: ({ type, message }) => type === "message_changed" || message.reply_to?.seq === seq,
    async load() {
      const [original, { messages }] = await Promise.all([
        api.get(chatPath(`/messages/${seq}`)),
        api.get(chatPath(`/messages/${seq}/replies`)),
      ]);
      return [messageCard(original), el("hr"), cards(messages)];
    },
  });
}
