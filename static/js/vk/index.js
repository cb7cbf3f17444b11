// On every page. The desk and the dialogs load when they are first needed.
import { api, ignoreApiError } from "../api.js";
import { addChatFeature, addComposerFeature } from "../chat/features.js";
import { addEntryBadge } from "../delayed/badges.js";
import { el, find, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import {
  addBodyFeature,
  addDeletionNote,
  addMessageAction,
  addMessageBadge,
  forbidEditing,
} from "../messages/menu-items.js";
import { page } from "../page.js";
import { addRoute, navigate } from "../router.js";
import { chats } from "../stores/chats.js";
import { toastError } from "../toast.js";
import { deskUrl, hasDesk, linkOf, loadLinks, waitingSign } from "./links.js";

/** @param {string} tone @param {string} symbol @param {string} text */
const badge = (tone, symbol, text) => el("span", { class: `badge ${tone}` }, icon(symbol), text);
const noteBadge = () => badge("warning", "lock", gettext("Internal note"));

/** @param {Message} message */
const deliveryOf = ({ extra }) =>
  /** @type {{status: string, error?: string} | undefined} */ (extra.vk_reply);

/**
 * Tells namesakes apart in the channel, where their messages would otherwise run together.
 * @param {Message} message
 */
function customerLink({ chat_id, seq, extra }) {
  const { peer_id } = /** @type {{peer_id: number}} */ (extra.vk);
  if (!hasDesk(chat_id)) return el("span", { class: "hint" }, `id${peer_id}`);
  const href = `${deskUrl(chat_id)}?peer=${peer_id}`;
  const toDesk = el("span", { class: "outside-desk wide-only" }, ` · ${gettext("Desk")}`);
  const link = el("a", { class: "small truncate", href }, `id${peer_id}`, toDesk);
  return [link, waitingSign(chat_id, seq)];
}

addRoute({
  path: /^\/chats\/(\d+)\/desk$/,
  async open([id], signal) {
    if (!hasDesk(Number(id))) await loadLinks().catch(ignoreApiError);
    const chat = chats.get(Number(id));
    if (!chat || !hasDesk(chat.id)) return null;
    return new (await import("./desk/view.js")).DeskView(chat, signal);
  },
});

addChatFeature(({ chat, root }) => {
  const mayOffer = page.me.is_staff || chat.role !== "member";
  if (!hasDesk(chat.id) && !(linkOf(chat.id) && mayOffer)) return;
  const onclick = async () =>
    hasDesk(chat.id)
      ? navigate(deskUrl(chat.id))
      : (await import("./desk/switching.js")).offerDesk(chat);
  find(root, ".chat-tools").prepend(
    el(
      "button",
      { type: "button", class: "button small", "aria-label": gettext("Desk"), onclick },
      icon("users"),
      el("span", { class: "wide-only" }, gettext("Desk")),
    ),
  );
});

addComposerFeature(async (composer) => {
  const { chat, draft, root, field } = composer;
  if (!draft.thread || !hasDesk(chat.id)) return;
  // It takes no text until it can say who will read it. Hiding it would cost it the focus.
  root.style.opacity = "0";
  field.readOnly = true;
  try {
    await (await import("./desk/modes.js")).offerModes(composer);
  } finally {
    root.style.opacity = "";
    field.readOnly = false;
  }
});

/** At the desk, if the customer has a conversation there. @param {Message} message */
async function reply(message) {
  const { chat_id, extra } = message;
  const { peer_id } = /** @type {{peer_id: number}} */ (extra.vk);
  const found =
    hasDesk(chat_id) && (await api.get(`/chats/${chat_id}/vk/conversations`, { peer_id }));
  if (found && found.conversations.length) return navigate(`${deskUrl(chat_id)}?peer=${peer_id}`);
  return (await import("./reply-dialog.js")).replyOnVk(message);
}

addMessageAction((message, { chat, thread }) => {
  if (!message.extra.vk || !chat.can_write || (thread && hasDesk(chat.id))) return null;
  const run = () => reply(message).catch(toastError);
  return { label: gettext("Reply on VK"), icon: "external", run };
});

// An edit would change nothing on VK.
forbidEditing((message) => (deliveryOf(message)?.status ?? "pending") !== "pending");

addDeletionNote(
  (message) =>
    (Boolean(message.extra.vk) || deliveryOf(message)?.status === "sent") &&
    el("strong", {}, gettext("It stays on VK, where the customer still sees it.")),
);

addEntryBadge(({ chat_id, thread, extra }) =>
  extra.vk_reply
    ? badge("", "external", gettext("Answer on VK"))
    : Boolean(thread && hasDesk(chat_id)) && noteBadge(),
);

addMessageBadge((message) => {
  const { chat_id, extra, thread } = message;
  const delivery = deliveryOf(message);
  if (extra.vk_reminder)
    return el("a", { class: "truncate", href: deskUrl(chat_id) }, gettext("Open the desk"));
  if (Object(extra.vk).out) return badge("success", "check", gettext("Answered on VK itself"));
  if (extra.vk) return !thread && customerLink(message);
  if (!delivery)
    return Boolean(thread && message.kind === "text" && hasDesk(chat_id)) && noteBadge();
  if (delivery.status === "sent") return badge("success", "check", gettext("Sent to VK"));
  if (delivery.status === "pending")
    return badge("neutral", "hourglass", gettext("Waiting to go to VK"));
  return badge("danger", "alert", gettext("Not sent to VK"));
});

// A heading has one line, and VK's reasons are long.
addBodyFeature((message, body) => {
  const reason = deliveryOf(message)?.error;
  if (reason) body.append(el("p", { class: "small danger-text" }, reason));
});
