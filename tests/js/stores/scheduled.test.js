import assert from "node:assert/strict";
import { test } from "node:test";
import { scheduled } from "../../../static/js/delayed/store.js";
import { live } from "../../../static/js/live.js";
import { message } from "../samples.js";

const DUE = "2027-01-15T09:00:00.000+00:00";
const BEFORE = "2027-01-15T08:59:59.999+00:00";
const pending = { chat_id: 7, status: "pending", send_at: DUE, extra: {} };
const reminder = { ...pending, chat_id: 9, extra: { reminder: { chat_id: 8, seq: 1 } } };

function rereads(t, entries, type, event) {
  const reread = t.mock.method(scheduled, "reread", () => {});
  scheduled.entries = entries;
  live.emit(type, event);
  reread.mock.restore();
  return reread.mock.callCount() > 0;
}

test("only a message in its chat, from its time on, may be a delivery", (t) => {
  const after = (entry, chat_id, sent_at) =>
    rereads(t, [entry], "message", { chat_id, message: message(1, { sent_at }) });
  assert.equal(after(pending, 7, BEFORE), false);
  assert.equal(after(pending, 8, DUE), false);
  assert.equal(after({ ...pending, status: "paused" }, 7, DUE), false);
  assert.equal(after(pending, 7, DUE), true);
});

test("a reminder is looked at again when its message may have gone", (t) => {
  const changed = (kind) => ({ chat_id: 8, message: message(1, { kind }) });
  assert.equal(rereads(t, [reminder], "message_changed", changed("text")), false);
  assert.equal(rereads(t, [reminder], "message_changed", changed("deleted")), true);
  assert.equal(rereads(t, [reminder], "trimmed", { chat_id: 7 }), false);
  assert.equal(rereads(t, [reminder], "trimmed", { chat_id: 8 }), true);
  assert.equal(rereads(t, [reminder], "left", { chat_id: 8 }), true);
});
