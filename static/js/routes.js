// The chat's own views. The other apps add theirs in the scripts of their `head` slots.
import { ignoreApiError } from "./api.js";
import { ChatView } from "./chat/view.js";
import "./hours/index.js";
import "./inbox/index.js";
import { addRoute } from "./router.js";
import { chats } from "./stores/chats.js";

addRoute({
  path: /^\/chats\/(\d+)$/,
  async open([id], signal) {
    const chat = chats.get(Number(id)) ?? (await chats.refresh(Number(id)).catch(ignoreApiError));
    return chat ? new ChatView(chat, signal) : null;
  },
});
addRoute({
  path: /^\/search$/,
  keep: true,
  open: async () => new (await import("./search/view.js")).SearchView(),
});
