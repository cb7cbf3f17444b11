// What other apps add to messages in the timeline.
const actions = [];
const badges = [];

/**
 * Adds to every message's menu. `provider(message, anchor)` gives an item for `openMenu`, or null
 * to stay out.
 */
export const addMessageAction = (provider) => actions.push(provider);

/** Adds to every message's heading. `provider(message)` gives a node, or null. */
export const addMessageBadge = (provider) => badges.push(provider);

export const addedActions = (message, anchor) =>
  actions.map((provider) => provider(message, anchor));
export const addedBadges = (message) => badges.map((provider) => provider(message));
