const providers = [];

/** Adds to every message's menu. `provider(message, anchor)` gives an item for `openMenu`, or null to stay out. */
export const addMessageAction = (provider) => providers.push(provider);

export const addedActions = (message, anchor) => providers.map((provider) => provider(message, anchor));
