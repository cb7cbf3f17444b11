import { api } from "../api.js";
import { navigate } from "../router.js";
import { chatUrl } from "../stores/chats.js";

/** @param {{id: number}} chat */
export const openChat = (chat) => navigate(chatUrl(chat));

/** @param {Schemas["NewChat"]} chat */
export const createAndOpen = async (chat) => openChat(await api.post("/chats", chat));

export const openSavedMessages = () => createAndOpen({ kind: "saved" });

/** @param {string[]} members */
export const openChatWith = (members) =>
  createAndOpen({ kind: members.length > 1 ? "group" : "direct", members });
