import { api, ignoreApiError } from "../api.js";
import { currentChat } from "../chat/current.js";
import { chatSymbol } from "../chat/identity.js";
import { coalesce } from "../coalesce.js";
import { el, fill } from "../dom.js";
import { live } from "../live.js";

function chatLink(chat) {
  const attributes = { class: `sidebar-link ${chat.unread ? "unread" : ""}`, href: `/chats/${chat.id}`, "aria-current": chat.id === currentChat?.id ? "page" : null };
  const count = chat.unread > 0 && el("span", { class: "badge count" }, chat.unread);
  return el("li", {}, el("a", attributes, chatSymbol(chat, "small"), el("span", { class: "truncate" }, chat.title), count));
}

const show = ({ chats }) => fill(document.getElementById("chat-list"), chats.map(chatLink));
const refresh = coalesce(() => api.get("/chats").then(show, ignoreApiError), 500);

for (const type of ["stale", "message", "trimmed", "read", "joined", "left", "chat_changed"]) live.on(type, refresh);
