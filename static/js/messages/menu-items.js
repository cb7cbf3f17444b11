// What other apps add to messages in a timeline.
/** @import { MenuItem } from "../menu.js" */

/**
 * @typedef {(message: Message, where: {chat: Chat, thread: number | null, anchor: HTMLElement}) => MenuItem} ActionProvider
 * @typedef {(message: Message) => Content} BadgeProvider
 */

/** @type {ActionProvider[]} */
export const messageActions = [];
/** @type {BadgeProvider[]} */
export const messageBadges = [];

/** @param {ActionProvider} provider Gives an item for every message's menu, or null to stay out. */
export const addMessageAction = (provider) => messageActions.push(provider);

/** @param {BadgeProvider} provider Gives a node for every message's heading, or null. */
export const addMessageBadge = (provider) => messageBadges.push(provider);

/** @type {((message: Message) => boolean)[]} */
export const editingBans = [];

/** @param {(message: Message) => boolean} applies Whether even its author is offered no "Edit". */
export const forbidEditing = (applies) => editingBans.push(applies);

/** @typedef {(message: Message, body: HTMLElement) => unknown} BodyFeature */
/** @type {BodyFeature[]} */
export const bodyFeatures = [];

/** @param {BodyFeature} feature Adds to the drawn body of every message that has been sent. */
export const addBodyFeature = (feature) => bodyFeatures.push(feature);

/** @type {((message: Message) => Content)[]} */
export const deletionNotes = [];

/** @param {(message: Message) => Content} provider Says what deleting does not undo, or gives null. */
export const addDeletionNote = (provider) => deletionNotes.push(provider);
