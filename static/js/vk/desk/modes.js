// A customer's thread has two composers, each with its own draft, so that no text changes sides.
import { hasTouchKeyboard } from "../../composer/text-field.js";
import { el, find, icon } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { deskUrl } from "../links.js";
import { AnswerComposer } from "./answer.js";
import { fetchCustomer, followDesk, knownCustomer, problemBox } from "./parts.js";
/** @import { OpenComposer } from "../../chat/features.js" */
/** @import { Customer } from "./parts.js" */

/**
 * Resolves when the composer says who will read its text.
 * @param {OpenComposer} composer The thread's ordinary one, which writes the notes.
 */
export function offerModes(composer) {
  const { chat, draft, signal } = composer;
  const thread = draft.thread ?? 0;
  const known = knownCustomer(chat.id, thread);
  let answer = known && addModes(composer, known);
  return new Promise((resolve) => {
    const load = async () => {
      try {
        const customer = await fetchCustomer(chat.id, { thread });
        if (!customer || signal.aborted) return;
        if (answer) answer.customer = customer;
        else answer = addModes(composer, customer);
      } catch (error) {
        markAsNote(composer);
        throw error;
      } finally {
        resolve(null);
      }
    };
    if (answer) resolve(null);
    // A failure shows in the desk, or in the banner about the connection.
    followDesk(chat.id, load, problemBox(), signal);
  });
}

/** @param {OpenComposer} composer */
function markAsNote({ root, field }) {
  root.classList.add("note-composer");
  field.ariaLabel = gettext("Internal note");
  field.dataset.placeholder = field.placeholder = gettext("Only your team will see this");
  const send = find(root, ".send .button");
  send.ariaLabel = send.title = gettext("Add the note");
}

/** @param {OpenComposer} composer @param {Customer} customer */
function addModes(composer, customer) {
  const { chat, draft, root, field, signal } = composer;
  // After a failure it has been offered for notes, and somebody may be about to type one.
  const wasNote = root.classList.contains("note-composer");
  const answer = new AnswerComposer(chat, customer, signal);
  /** @param {string} symbol @param {string} label @param {boolean} isNote */
  const tab = (symbol, label, isNote) =>
    el("button", { type: "button", onclick: () => choose(isNote, true) }, icon(symbol), " ", label);
  const answerTab = tab("external", gettext("Answer on VK"), false);
  const noteTab = tab("lock", gettext("Internal note"), true);
  const toDesk = gettext("Open the desk");
  const href = `${deskUrl(chat.id)}?peer=${customer.peer_id}`;

  /** @param {boolean} isNote @param {boolean} focus */
  function choose(isNote, focus) {
    root.hidden = !isNote;
    answer.element.hidden = isNote;
    noteTab.ariaPressed = String(isNote);
    answerTab.ariaPressed = String(!isNote);
    if (focus) (isNote ? field : answer.field).focus({ preventScroll: true });
    if (!isNote) answer.draw();
  }

  markAsNote(composer);
  root.before(
    el("div", { class: "scheduled-for-both" }, find(root, ".scheduled-here")),
    el(
      "div",
      { class: "tabs modes", role: "group", "aria-label": gettext("What you write") },
      answerTab,
      noteTab,
      el("a", { class: "to-desk", href, "aria-label": toDesk, title: toDesk }, icon("users")),
    ),
    answer.element,
  );
  // Quoting a message, and a note that comes back unsent, must not end up out of sight.
  draft.on("change", () => root.hidden && hasNote() && choose(true, true), signal);
  answer.takeDropsIn(root.parentElement ?? root);

  const hasNote = () => !draft.empty || Boolean(draft.read().reply_to);
  const hadFocus = document.activeElement === field && !hasTouchKeyboard();
  choose(wasNote || hasNote() || !chat.can_write, hadFocus);
  return answer;
}
