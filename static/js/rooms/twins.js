// Before a chat is made that would look like one that exists.
import { api } from "../api.js";
import { openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { openChat } from "./open.js";

/** @typedef {{title: string} | {members: string[]}} Planned */

/** @param {Planned} planned @param {Schemas["Twin"]} twin @param {string} anyway */
function ask(planned, { archived, topic }, anyway) {
  const isChannel = "title" in planned;
  const text = isChannel
    ? interpolate(gettext("There is another channel called “%(title)s”."), planned)
    : gettext("You already have a group with these people.");
  /** @param {string} label @param {string} choice */
  const option = (label, choice) => {
    const isFirst = choice === "open";
    const look = { class: `button ${isFirst ? "primary" : ""}`, autofocus: isFirst };
    return el("button", { type: "button", ...look, onclick: () => dialog.close(choice) }, label);
  };
  const dialog = openDialog({
    title: isChannel ? gettext("This title is in use") : gettext("This group exists"),
    body: [
      el("p", {}, text, archived && ` ${gettext("It is archived.")}`),
      topic ? el("p", { class: "muted", dir: "auto" }, topic) : null,
    ],
    footer: [option(anyway, "anyway"), option(gettext("Open it"), "open")],
  });
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue)),
  );
}

/**
 * For one form. The check resolves with false if the person has opened the other chat instead, and
 * is cancelled if they go back to the form.
 * @param {string} anyway The label of the button that goes ahead.
 * @param {number} [ownId] The chat that is being renamed.
 */
export function twinCheck(anyway, ownId) {
  // After a lost reply, the twin would be the very chat that the form has made.
  let passed = "";
  /** @param {Planned} planned */
  return async (planned) => {
    if (passed === JSON.stringify(planned)) return true;
    const twin = (await api.get("/similar-chats", planned)).chats.find(({ id }) => id !== ownId);
    const choice = twin && (await ask(planned, twin, anyway));
    if (twin && choice === "open") return openChat(twin).then(() => false);
    if (twin && !choice) throw new DOMException("", "AbortError");
    passed = JSON.stringify(planned);
    return true;
  };
}
