import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { readJson } from "../page.js";

/**
 * The open chat, or null on other pages. The object is updated in place; `chatEvents` then emits
 * `change`.
 */
export const currentChat = readJson("chat-data");
export const chatEvents = new Emitter();

export const chatPath = (rest = "") => `/chats/${currentChat.id}${rest}`;

export const refreshChat = coalesce(async () => {
  try {
    Object.assign(currentChat, await api.get(chatPath()));
    chatEvents.emit("change", currentChat);
  } catch (error) {
    if (error.status === 404 || error.status === 403) location.assign("/");
    ignoreApiError(error);
  }
});
