// What other apps add to the heading of a scheduled message.
/** @import { Entry } from "./store.js" */

/** @type {((entry: Entry) => Content)[]} */
export const entryBadges = [];

/** @param {(entry: Entry) => Content} provider Gives a node, or null. */
export const addEntryBadge = (provider) => entryBadges.push(provider);
