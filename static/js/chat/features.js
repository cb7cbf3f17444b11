// What other apps add to every chat that is opened, and to every composer.
/** @import { Draft } from "../stores/drafts.js" */

/**
 * @typedef {object} OpenChat
 * @property {Chat} chat
 * @property {HTMLElement} root The whole view, with what the templates' slots have put in it.
 * @property {AbortSignal} signal Aborts when the reader leaves the chat.
 *
 * @typedef {object} OpenComposer
 * @property {Chat} chat
 * @property {Draft} draft Its `thread` says whether this is a thread's composer.
 * @property {HTMLElement} root
 * @property {HTMLTextAreaElement} field
 * @property {(options?: {urgent?: boolean}) => void} send As the Send button does.
 * @property {AbortSignal} signal
 */

/** @type {((open: OpenChat) => unknown)[]} */
export const chatFeatures = [];
/** @type {((open: OpenComposer) => unknown)[]} */
export const composerFeatures = [];

/** @param {(open: OpenChat) => unknown} feature */
export const addChatFeature = (feature) => chatFeatures.push(feature);

/** @param {(open: OpenComposer) => unknown} feature */
export const addComposerFeature = (feature) => composerFeatures.push(feature);

/**
 * Returns true to deal with a draft itself. It may call `send` later after all.
 * @typedef {(draft: Draft, send: () => void, showNewest: () => void) => boolean} SendGuard
 */
/** @type {SendGuard[]} */
export const sendGuards = [];

/** @param {SendGuard} guard */
export const addSendGuard = (guard) => sendGuards.push(guard);
