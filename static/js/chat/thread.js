import { api } from "../api.js";
import { el, fill, find, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { toastError } from "../toast.js";
import { ConversationView } from "./conversation.js";
/** @import { Panel } from "./panel.js" */

/** @param {Panel} panel @param {Chat} chat @param {number} root */
export function showThread(panel, chat, root) {
  panel.title = gettext("Thread");
  panel.element.classList.add("thread");
  const view = new ConversationView(panel.element, chat, root, panel.signal);
  const { history } = view.conversation;
  const { box } = view.timeline;
  box.ariaLabel = gettext("Messages of the thread");
  fill(
    find(box, ".history-top"),
    el("p", {}, gettext("The message that began this thread is no longer kept.")),
  );

  const button = el("button", { type: "button", class: "button small", onclick: toggle });
  function draw() {
    const { following } = history.standing;
    const label = following ? gettext("Leave the thread") : gettext("Follow");
    button.hidden = !history.loaded;
    if (button.textContent !== label) fill(button, icon(following ? "bell-off" : "bell"), label);
  }
  function toggle() {
    const path = /** @type {const} */ (`/chats/${chat.id}/threads/${root}/follow`);
    (history.standing.following ? api.delete(path) : api.put(path)).then((standing) => {
      history.standing = standing;
      history.changed();
    }, toastError);
  }
  find(panel.element, "h2").append(" ", el("span", { class: "hint" }, chat.title));
  find(panel.element, ".close-panel").before(button);
  history.on("change", draw, panel.signal);
  draw();
  return view;
}
