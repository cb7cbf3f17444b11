import { addChatFeature } from "../chat/features.js";
import { findAll } from "../dom.js";

addChatFeature(({ chat, root }) => {
  for (const link of findAll(root, "[data-export]"))
    link.setAttribute("href", `/chats/${chat.id}/export?format=${link.dataset.export}`);
});
