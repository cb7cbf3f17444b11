// What a link to a thread says to this reader alone: that it has new replies, or a draft.
import { el, fill, findAll, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { router } from "../router.js";
import { stored } from "../stored.js";
import { chats } from "../stores/chats.js";
import { hasDraft } from "../stores/drafts.js";

/** @param {HTMLElement} signs */
function draw(signs) {
  const [chatId, root] = [Number(signs.dataset.chat), Number(signs.dataset.root)];
  const isNew = chats.get(chatId)?.unread_roots.includes(root);
  const isDrafted = hasDraft(chatId, root);
  if (signs.dataset.drawn === `${isNew} ${isDrafted}`) return signs;
  signs.dataset.drawn = `${isNew} ${isDrafted}`;
  signs.hidden = !isNew && !isDrafted;
  return fill(
    signs,
    isNew && el("span", { class: "badge count" }, gettext("New replies")),
    isDrafted && el("span", { class: "badge neutral" }, icon("pencil"), gettext("Draft")),
  );
}

/** @param {number} chatId @param {number} root */
export const threadSigns = (chatId, root) =>
  draw(el("span", { class: "thread-signs", "data-chat": chatId, "data-root": root }));

const drawAll = () => findAll(document, ".thread-signs").forEach(draw);
chats.on("change", drawAll);
router.on("change", drawAll);
stored.watch("draft:", drawAll);
