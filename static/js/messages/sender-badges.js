// What kind of sender a message had, where its name alone could be taken for a member's.
import { kindBadge } from "../chat/identity.js";
/** @import { BadgeProvider } from "./menu-items.js" */

/** @type {BadgeProvider[]} */
export const senderKinds = [];

/** @param {BadgeProvider} provider Its badge is shown outside a timeline too. */
export const addSenderKind = (provider) => senderKinds.push(provider);

/** @param {Message} message */
export const senderBadges = (message) => [
  kindBadge({ is_bot: message.author_is_bot, guest: message.author_is_guest }),
  senderKinds.map((provider) => provider(message)),
];
