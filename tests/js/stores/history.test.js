import assert from "node:assert/strict";
import { test } from "node:test";
import { History } from "../../../static/js/stores/history.js";
import { holdCalls, message, serveHistory, settle } from "../samples.js";

const seqs = (history) => history.messages.map(({ seq }) => seq);
const arrival = (one, more) => ({ type: "message", revision: one.seq, message: one, ...more });
// Every other one is only in the first one's thread.
const mixed = (count) =>
  Array.from({ length: count }, (_, n) => message(n + 1, { thread: n % 2 ? 1 : null }));

async function opened(t, all, seq = null) {
  serveHistory(t, all);
  const history = new History(7, null);
  await history.moveTo(seq);
  return history;
}

test("paging over gaps meets every message once, and holds at most 300", async (t) => {
  const history = await opened(t, mixed(2000), 1);
  const seen = new Set(seqs(history));
  while (!history.atEnd) {
    history.focus = history.end;
    await history.loadNewer();
    assert.ok(history.messages.length <= 300);
    assert.ok(seqs(history).every((seq, n) => seq === history.start + 2 * n));
    seqs(history).forEach((seq) => seen.add(seq));
  }
  assert.equal(seen.size, 1000);
  assert.equal(history.atStart, false);
});

test("a reply changes its root, and shows only if it is also sent to the chat", async (t) => {
  const history = await opened(t, [message(1)]);
  history.apply(arrival(message(2, { thread: 1 }), { thread_summary: { count: 1 } }));
  history.apply(
    arrival(message(3, { thread: 1, also_to_chat: true }), { thread_summary: { count: 2 } }),
  );
  assert.deepEqual(seqs(history), [1, 3]);
  assert.equal(history.get(1).thread_summary.count, 2);
});

test("the reply to a send and its event make one message", async (t) => {
  const history = await opened(t, [message(1)]);
  history.addSent(message(2));
  history.apply(arrival(message(2)));
  history.addSent(message(2));
  assert.deepEqual(seqs(history), [1, 2]);
});

test("after a lost event it goes on from where it was, not from the newest", async (t) => {
  const all = [message(1)];
  const history = await opened(t, all);
  for (let seq = 2; seq <= 500; seq++) all.push(message(seq));
  history.apply(arrival(all.at(-1)));
  await settle();
  assert.deepEqual([history.start, history.atEnd, history.lastSeq], [1, false, 500]);
});

test("a late reply does not undo an event that overtook it", async (t) => {
  const history = await opened(t, [message(1)]);
  const calls = holdCalls(t, "get");
  history.reread();
  await settle();
  history.apply({ type: "message_changed", revision: 2, message: message(1, { text: "edited" }) });
  calls[0].answer({ messages: [message(1)], first_seq: 1, last_seq: 1, revision: 1 });
  await settle();
  assert.equal(history.get(1).text, "edited");
});

test("pruning takes messages out of quotes too", async (t) => {
  const history = await opened(t, [
    message(1),
    message(2, { reply_to: { seq: 1, text: "secret" } }),
  ]);
  history.apply({ type: "trimmed", revision: 3, first_seq: 2 });
  assert.deepEqual(seqs(history), [2]);
  assert.deepEqual([history.get(2).reply_to.gone, history.get(2).reply_to.text], [true, ""]);
});

test("a kept message and its quotes outlast pruning, until its mark is removed", async (t) => {
  const history = await opened(t, [
    message(1, { kept: true }),
    message(2),
    message(3, { reply_to: { seq: 1, text: "decided", kept: true } }),
  ]);
  history.apply({ type: "trimmed", revision: 4, first_seq: 3 });
  assert.deepEqual([seqs(history), history.get(3).reply_to.text], [[1, 3], "decided"]);
  history.apply({ type: "message_changed", revision: 5, message: message(1, { kept: false }) });
  assert.deepEqual([seqs(history), history.get(3).reply_to.gone], [[3], true]);
});

test("without the server, each message expires by its own age", async (t) => {
  const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();
  const history = await opened(t, [
    message(1, { kept: true, sent_at: ago(9000) }),
    message(2, { kept: true, sent_at: ago(900) }),
    message(3, { sent_at: ago(800) }),
    message(4, { sent_at: ago(0) }),
  ]);
  Object.assign(history, { maxAge: 600, keptMaxAge: 6000 });
  history.cutExpired();
  assert.deepEqual(seqs(history), [2, 4]);
  assert.ok(history.expiresAt > Date.now());
});
