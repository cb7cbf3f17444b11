// What other features have to say before somebody ends something in a chat.

/**
 * @typedef {"leave" | "remove" | "archive" | "delete" | "block"} Exit
 * @typedef {(chat: Chat, exit: Exit, member?: Person) => Content | Promise<Content>} Consequence
 */

/** @type {Consequence[]} */
export const consequences = [];

/** @param {Consequence} consequence It gives a sentence, or null. `member` is who is removed. */
export const addConsequence = (consequence) => consequences.push(consequence);

/**
 * Each gives a reason to think again before these people are added, or null.
 * @type {((chat: Chat, usernames: string[]) => Promise<Content>)[]}
 */
export const doubtsAboutAdding = [];
