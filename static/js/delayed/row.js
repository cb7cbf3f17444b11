import { chatSymbol } from "../chat/identity.js";
import { el, fill, icon, iconButton } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { openMenu } from "../menu.js";
import { boxedBody } from "../messages/body.js";
import { permalink, threadUrl } from "../messages/links.js";
import { chats, chatUrl } from "../stores/chats.js";
import { formatDateTime, formatDay, formatFull, timeZone } from "../time.js";
import { copyText } from "../toast.js";
import { cancelAll, stepSeries } from "./actions.js";
import { entryBadges } from "./badges.js";
import { dueInWords, isAnswered, unlessInWords } from "./conditions.js";
import { EditDialog } from "./edit.js";
import { repeatInWords } from "./preview.js";
import { sendNow } from "./send-now.js";
/** @import { Entry } from "./store.js" */

/** @param {string} href @param {Content} symbol @param {string} text */
const link = (href, symbol, text) =>
  el("a", { class: "scheduled-chat", href }, symbol, el("span", { class: "truncate" }, text));

/** @param {number} chatId */
export function chatLink(chatId) {
  const chat = chats.get(chatId);
  return chat
    ? link(chatUrl(chat), chatSymbol(chat, "small"), chat.title)
    : el("span", { class: "scheduled-chat" }, gettext("A chat that you are not in"));
}

/**
 * The first two also have buttons.
 * @param {Entry} entry
 */
function choicesFor(entry) {
  const chat = chats.get(entry.chat_id);
  /** @param {string} label @param {string} icon @param {() => unknown} run */
  const choice = (label, icon, run) => ({ label, icon, run });
  const copy = choice(gettext("Copy text"), "copy", () => copyText(entry.text));
  const remove = { ...choice(gettext("Delete"), "trash", () => cancelAll([entry])), danger: true };
  if (!chat?.can_write) return [copy, remove];

  const send = () => sendNow.start([entry]);
  const ofSeries = [
    choice(gettext("Skip the next one"), "skip", () => stepSeries(entry, "skip")),
    entry.status === "pending"
      ? choice(gettext("Pause"), "pause", () => stepSeries(entry, "pause"))
      : choice(gettext("Resume"), "play", () => stepSeries(entry, "resume")),
  ];
  return [
    choice(gettext("Edit"), "pencil", () => new EditDialog(entry, chat.peer)),
    entry.failure
      ? choice(isAnswered(entry) ? gettext("Send anyway") : gettext("Retry"), "refresh", send)
      : choice(gettext("Send now"), "send", send),
    ...(entry.repeat ? ofSeries : []),
    copy,
    remove,
  ];
}

/** @param {Entry} entry @param {boolean} namesChat */
function heading(entry, namesChat) {
  const { chat_id, thread, reply_to } = entry;
  /** @param {string} classes @param {Content} symbol @param {Content} text */
  const badge = (classes, symbol, text) =>
    el("span", { class: `badge ${classes}` }, symbol, el("span", {}, text));
  return el(
    "div",
    { class: "scheduled-heading" },
    el("strong", { title: formatFull(entry.send_at) }, dueInWords(entry)),
    namesChat && chatLink(chat_id),
    entry.author_name && badge("neutral", null, entry.author_name),
    entryBadges.map((provider) => provider(entry)),
    entry.urgent && badge("danger", icon("alert"), gettext("Urgent")),
    entry.when === "working_hours" && badge("", icon("sun"), gettext("When they are back")),
    entry.unless_reply && badge("", icon("reply"), unlessInWords(chats.get(chat_id)?.peer)),
    entry.repeat && badge("", icon("repeat"), repeatInWords(entry)),
    entry.status === "paused" && badge("warning", icon("pause"), gettext("Paused")),
    chats.get(chat_id) && [
      thread && link(threadUrl(chat_id, thread), icon("thread"), gettext("In a thread")),
      reply_to &&
        link(
          permalink({ chat_id, seq: reply_to }),
          icon("reply"),
          gettext("In reply to a message"),
        ),
    ],
  );
}

/** @param {Entry} entry */
function footnote(entry) {
  const { failure, warning, status, upcoming } = entry;
  const problem = failure ?? warning;
  const tone = isAnswered(entry) ? "hint" : "danger-text small";
  if (problem) return el("p", { class: tone }, problem.message);
  if (status !== "pending" || upcoming.length < 2) return null;
  const later = upcoming.slice(1).map((one) => formatDay(one, timeZone, "short"));
  const text = interpolate(gettext("Then: %(times)s"), { times: later.join(" · ") });
  return el("p", { class: "hint" }, text);
}

export class EntryRow {
  #actions;
  #sending = el("div", { class: "scheduled-sending", role: "status" });
  /** @type {ReturnType<typeof sendNow.stateOf>} */
  #state = null;

  /** @param {Entry} entry @param {boolean} namesChat */
  constructor(entry, namesChat) {
    const choices = choicesFor(entry);
    const time = formatDateTime(entry.send_at);
    const label = interpolate(gettext("Select the message for %(time)s"), { time });
    /** @type {typeof iconButton} */
    const button = (name, title, run) =>
      iconButton(name, title, (event) => this.#state || run(event), "small");
    this.entry = entry;
    this.box = el("input", { type: "checkbox", "aria-label": label });
    this.#actions = [
      ...choices.slice(0, 2).map((choice) => button(choice.icon, choice.label, choice.run)),
      button("more", gettext("More options"), (event) => openMenu(event.currentTarget, choices)),
    ];
    this.element = el(
      "li",
      { class: "scheduled", "data-id": entry.id },
      this.box,
      el("div", { class: "grow" }, heading(entry, namesChat), boxedBody(entry), footnote(entry)),
      el("div", { class: "scheduled-actions" }, this.#actions),
      this.#sending,
    );
  }

  /** The row and its buttons stay where they are, so that a second press meets nothing new. */
  showSending() {
    const state = sendNow.stateOf(this.entry);
    if (state === this.#state) return;
    this.#state = state;
    this.box.disabled = Boolean(state);
    if (state) this.box.checked = false;
    for (const button of this.#actions) button.ariaDisabled = String(Boolean(state));
    const onclick = () => {
      sendNow.undo([this.entry]);
      this.box.focus();
    };
    fill(
      this.#sending,
      state && gettext("Sending…"),
      state === "waiting" &&
        el("button", { type: "button", class: "button small", onclick }, gettext("Undo")),
    );
  }
}
