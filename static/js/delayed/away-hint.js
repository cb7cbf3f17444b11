// Above the composer of a direct chat: that the other person is away, and what to do about it.
import { messageOf } from "../api.js";
import { isComposing } from "../composer/text-field.js";
import { find } from "../dom.js";
import { awayInWords, statusInWords } from "../hours/words.js";
import { gettext } from "../i18n.js";
import { keyLabel } from "../keyboard/shortcuts.js";
import { chats } from "../stores/chats.js";
/** @import { OpenComposer } from "../chat/features.js" */

/** @param {OpenComposer} composer */
export function showAwayHint(composer) {
  const { chat, draft, root, field, signal } = composer;
  if (!chat.peer) return;
  const hint = find(root, ".away-hint");
  const [later, urgent] = [find(hint, ".send-then"), find(hint, ".send-urgent")];

  function show() {
    const { peer } = chat;
    const away = peer?.is_active && chat.can_write ? awayInWords(peer) : "";
    const forbidden = !peer?.reach.allows_urgent && gettext("Urgent messages do not ring either.");
    const status = statusInWords(peer?.reach.status ?? null);
    hint.hidden = !away;
    find(hint, ".grow").textContent = [status && `${status} ·`, away, forbidden]
      .filter(Boolean)
      .join(" ");
    later.hidden = !away || !peer?.reach.back_at;
    urgent.hidden = Boolean(forbidden);
  }

  const sendThen = () =>
    import("./menus.js")
      .then(({ sendWhenBack }) => sendWhenBack(composer))
      .catch((error) => draft.showError(messageOf(error)));

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    if (event.target !== field || event.key !== "Enter" || !event.altKey) return;
    if (later.hidden || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) sendThen();
  }

  find(later, "kbd").textContent = keyLabel("Alt Enter");
  later.addEventListener("click", sendThen);
  urgent.addEventListener("click", () => composer.send({ urgent: true }));
  // Ahead of the composer, which would send at once.
  root.addEventListener("keydown", pressed, { capture: true });
  chats.on("change", show, signal);
  show();
}
