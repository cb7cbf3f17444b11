// @ts-nocheck
import { api } from "../api.js";
import { navigate } from "../router.js";
import { chatUrl } from "../stores/chats.js";

export const openChat = (chat) => navigate(chatUrl(chat));
export const createAndOpen = async (chat) => openChat(await api.post("/chats", chat));
export const openSavedMessages = () => createAndOpen({ kind: "saved" });
export const openChatWith = (members) =>
  createAndOpen({ kind: members.length > 1 ? "group" : "direct", members });
