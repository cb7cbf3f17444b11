import { setImmediate } from "node:timers/promises";
import { api } from "../../static/js/api.js";

export const [ME, OTHER] = [1, 2];

export const message = (seq, fields) => ({
  chat_id: 7,
  seq,
  kind: "text",
  author_id: OTHER,
  text: `message ${seq}`,
  files: [],
  mentions: [],
  thread: null,
  also_to_chat: false,
  reply_to: null,
  sent_at: "2030-01-01T00:00:00Z",
  ...fields,
});

export const chat = (fields) => ({
  id: 7,
  kind: "channel",
  unread: 0,
  mentions: 0,
  unread_threads: 0,
  unread_roots: [],
  thread_mentions: 0,
  read_seq: 0,
  last_seq: 0,
  peer: null,
  ...fields,
});

/** Lets everything that waits only for promises go on. */
export const settle = () => setImmediate();

/** Replaces a method of the API for one test. Each call waits until the test answers it. */
export function holdCalls(test, method) {
  const calls = [];
  const held = (path, given) =>
    new Promise((answer, fail) => calls.push({ path, given, answer, fail }));
  test.mock.method(api, method, held);
  return calls;
}

/** Answers for the main view of a chat that holds `all`, as the server does. */
export function serveHistory(test, all) {
  test.mock.method(api, "get", async (_path, { before = Infinity, after, limit }) => {
    const main = all.filter(({ thread }) => !thread);
    const older = main.filter(({ seq }) => seq < before);
    const newer = main.filter(({ seq }) => seq > after);
    const forwards = after !== undefined;
    return {
      messages: forwards ? newer.slice(0, limit) : older.slice(-limit),
      has_older: forwards ? newer.length < main.length : older.length > limit,
      has_newer: forwards ? newer.length > limit : older.length < main.length,
      first_seq: 1,
      first_kept_seq: 0,
      last_seq: all.length,
      revision: all.length,
      max_age: null,
    };
  });
}
