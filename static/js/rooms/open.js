import { api } from "../api.js";
import { chatUrl } from "../sidebar/chats.js";

export const openChat = (chat) => location.assign(chatUrl(chat));
export const createAndOpen = async (chat) => openChat(await api.post("/chats", chat));
export const openSavedMessages = () => createAndOpen({ kind: "saved" });
export const openChatWith = (members) =>
  createAndOpen({ kind: members.length > 1 ? "group" : "direct", members });
