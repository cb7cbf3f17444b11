/**
 * Opens the chat at the message, or its thread if it is only there.
 * @param {{chat_id: number, seq: number}} message
 */
export const permalink = ({ chat_id, seq }) => `/chats/${chat_id}?at=${seq}`;

/** @param {number} chatId @param {number} root */
export const threadUrl = (chatId, root) => `/chats/${chatId}?thread=${root}`;
