// @ts-nocheck
import { chatSymbol } from "../chat/identity.js";
import { el, icon, iconButton } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { openMenu } from "../menu.js";
import { messageBody } from "../messages/body.js";
import { permalink } from "../messages/links.js";
import { formatDateTime, formatDay, formatFull, timeZone } from "../time.js";
import { act, cancelAll, edit } from "./actions.js";
import { describeRule } from "./repeat.js";

function chatLink(chat) {
  if (!chat) return el("span", { class: "scheduled-chat" }, gettext("A chat that you are not in"));
  return el(
    "a",
    { class: "scheduled-chat", href: `/chats/${chat.id}` },
    chatSymbol(chat, "small"),
    el("span", { class: "truncate" }, chat.title),
  );
}

function menuItems(entry, chat) {
  const step = (name, label, iconName) => ({ label, icon: iconName, run: () => act(entry, name) });
  return [
    { label: gettext("Edit"), icon: "pencil", run: () => edit(entry, chat?.peer) },
    step(
      "send",
      entry.failure ? gettext("Retry") : gettext("Send now"),
      entry.failure ? "refresh" : "send",
    ),
    entry.repeat && step("skip", gettext("Skip the next one"), "skip"),
    entry.repeat &&
      (entry.status === "pending"
        ? step("pause", gettext("Pause"), "pause")
        : step("resume", gettext("Resume"), "play")),
    "-",
    { label: gettext("Delete"), icon: "trash", danger: true, run: () => cancelAll([entry]) },
  ].filter(Boolean);
}

export function entryRow(entry, chat, namesChat) {
  const items = menuItems(entry, chat);
  const more = iconButton("more", gettext("More options"), () => openMenu(more, items), "small");
  const time = formatDateTime(entry.send_at);
  const later =
    entry.status === "pending"
      ? entry.upcoming.slice(1).map((one) => formatDay(one, timeZone, "short"))
      : [];
  const heading = el(
    "div",
    { class: "scheduled-heading" },
    el("strong", { title: formatFull(entry.send_at) }, time),
    namesChat && chatLink(chat),
    entry.author_name
      ? el("span", { class: "badge neutral" }, el("span", { class: "truncate" }, entry.author_name))
      : null,
    entry.repeat &&
      el(
        "span",
        { class: "badge" },
        icon("repeat"),
        el("span", { class: "truncate" }, describeRule(entry.repeat)),
      ),
    entry.status === "paused" &&
      el("span", { class: "badge warning" }, icon("pause"), gettext("Paused")),
    entry.reply_to &&
      el(
        "a",
        {
          class: "scheduled-chat",
          href: permalink({ chat_id: entry.chat_id, seq: entry.reply_to }),
        },
        icon("reply"),
        gettext("In reply to a message"),
      ),
  );
  return el(
    "li",
    { class: "scheduled", "data-id": entry.id },
    el("input", {
      type: "checkbox",
      "aria-label": interpolate(gettext("Select the message for %(time)s"), { time }),
    }),
    el(
      "div",
      { class: "grow" },
      heading,
      messageBody(entry),
      entry.failure && el("p", { class: "danger-text small" }, entry.failure.message),
      later.length > 0 &&
        el(
          "p",
          { class: "hint" },
          interpolate(gettext("Then: %(times)s"), { times: later.join(" · ") }),
        ),
    ),
    el(
      "div",
      { class: "scheduled-actions" },
      items.slice(0, 2).map((item) => iconButton(item.icon, item.label, item.run, "small")),
      more,
    ),
  );
}

export function sentRow(sent, chat) {
  const time = formatDateTime(sent.sent_at);
  const heading = el(
    "div",
    { class: "scheduled-heading" },
    el(
      sent.message ? "a" : "span",
      { href: sent.message && permalink(sent), title: formatFull(sent.sent_at) },
      time,
    ),
    chatLink(chat),
  );
  const body = sent.message
    ? messageBody(sent.message)
    : el(
        "p",
        { class: "muted" },
        gettext("This message is no longer in a history that you can read."),
      );
  return el("li", { class: "scheduled" }, el("div", { class: "grow" }, heading, body));
}
