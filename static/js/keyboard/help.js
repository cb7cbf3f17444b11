import { openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { keyLabel } from "./shortcuts.js";

/** @param {string} title @param {string[][]} shortcuts Keys, and what they do. */
function group(title, shortcuts) {
  /** @param {string[]} shortcut */
  const row = ([keys, meaning]) => el("li", {}, meaning, el("kbd", {}, keyLabel(keys)));
  return el(
    "section",
    { class: "stack tight" },
    el("h3", {}, title),
    el("ul", { class: "list shortcuts" }, shortcuts.map(row)),
  );
}

export function showHelp() {
  const anywhere = group(gettext("Anywhere"), [
    ["Ctrl K", gettext("Jump to a chat or a person")],
    ["Alt Shift ↓", gettext("Next unread chat")],
    ["Alt Shift ↑", gettext("Previous unread chat")],
    ["Alt Shift H", gettext("Inbox")],
    ["Alt Shift U", gettext("All unread")],
    ["Ctrl Shift K", gettext("New chat")],
    ["Ctrl Shift L", gettext("Browse channels")],
    ["Ctrl Shift F", gettext("Search")],
    ["Ctrl .", gettext("Chat details")],
    ["Ctrl /", gettext("Keyboard shortcuts")],
  ]);
  const writing = group(gettext("While writing"), [
    ["Enter", gettext("Send")],
    ["Alt Enter", gettext("Send when they are back")],
    ["Shift Enter", gettext("New line")],
    ["↑", gettext("Edit your last message")],
    ["Alt ↑", gettext("Go to the messages")],
  ]);
  const reading = group(gettext("On a message"), [
    ["↑ ↓", gettext("Previous or next message")],
    ["R", gettext("Reply")],
    ["T", gettext("Answer in a thread")],
    ["E", gettext("Edit")],
    ["P", gettext("The author's profile")],
    ["Delete", gettext("Delete")],
    ["Esc", gettext("Back to writing")],
  ]);
  const listing = group(gettext("In the chat list"), [
    ["↑ ↓", gettext("Previous or next chat")],
    ["→", gettext("Menu of the chat or section")],
    ["Alt ↑ ↓", gettext("Move the chat or section")],
  ]);
  const body = el(
    "div",
    { class: "grid shortcut-groups", tabindex: 0 },
    el("div", { class: "stack" }, anywhere, listing),
    el("div", { class: "stack" }, writing, reading),
  );
  openDialog({ title: gettext("Keyboard shortcuts"), body, wide: true });
}
