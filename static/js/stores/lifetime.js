// How long a message lasts, by what a page or an event says of its chat.
const SOONEST_MS = 1000;
const LATEST_MS = 60_000;

/**
 * @param {{seq: number, kept?: boolean}} message
 * @param {{first_seq: number, first_kept_seq?: number}} chat
 */
export const isPruned = ({ seq, kept }, { first_seq, first_kept_seq = 0 }) =>
  seq < first_seq && (!kept || seq < first_kept_seq);

/**
 * @param {Message} message
 * @param {Pick<Schemas["MessagePage"], "max_age" | "kept_max_age">} chat
 */
export const expiryOf = ({ sent_at, kept }, { max_age, kept_max_age }) =>
  Date.parse(sent_at) + ((kept ? kept_max_age : max_age) || Infinity) * 1000;

/**
 * How long to wait before asking whether something has expired. The browser's clock may be wrong.
 * @param {number} expiresAt
 */
export const untilExpiry = (expiresAt) =>
  Math.max(SOONEST_MS, Math.min(LATEST_MS, expiresAt - Date.now()));
