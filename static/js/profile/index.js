// A person's card opens from their name, picture or mention, wherever that is shown.
import { addChatFeature } from "../chat/features.js";
import { delegate, el, find } from "../dom.js";
import { toastError } from "../toast.js";

const MENTION = ".mention[data-user-id]";
const OPENERS = `[data-profile], ${MENTION}, :is(.message-parts, .message-card) > [data-person]`;

/** @param {HTMLElement} opener @param {Event} event */
function openFrom(opener, event) {
  const { profile, userId, person } = opener.dataset;
  const id = Number(profile ?? userId ?? person);
  if (!id || opener.parentElement?.closest("a, button")) return;
  event.preventDefault();
  // In a run of messages only the first shows the name.
  const anchor = opener.checkVisibility() ? opener : (opener.closest("article") ?? opener);
  import("./card.js").then(({ showCard }) => showCard(anchor, id)).catch(toastError);
}

/** @param {import("../chat/features.js").OpenChat} open */
function makeTitleOpenIt({ chat, root }) {
  if (!chat.peer) return;
  const title = find(root, "h1[data-chat-title]");
  const attributes = { type: "button", class: "person-button", "aria-haspopup": "dialog" };
  const button = el("button", { ...attributes, "data-profile": chat.peer.id }, chat.title);
  button.toggleAttribute("data-chat-title");
  title.removeAttribute("data-chat-title");
  title.replaceChildren(button);
}

export function listenForProfiles() {
  addChatFeature(makeTitleOpenIt);
  delegate("click", OPENERS, openFrom);
  delegate("keydown", MENTION, (mention, event) => {
    if (event.key === "Enter" || event.key === " ") openFrom(mention, event);
  });
}
