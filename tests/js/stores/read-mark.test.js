import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { api } from "../../../static/js/api.js";
import { Conversation } from "../../../static/js/stores/conversations.js";
import { Reading } from "../../../static/js/timeline/reading.js";
import { chat, message, serveHistory } from "../samples.js";

mock.method(api, "post", async () => ({}));

/** Fifty messages, of which ten are read. */
async function visit(t) {
  serveHistory(
    t,
    Array.from({ length: 50 }, (_, n) => message(n + 1)),
  );
  const conversation = new Conversation(chat({ read_seq: 10, unread: 40, last_seq: 50 }), null);
  await conversation.history.moveTo(null);
  return { reading: new Reading(conversation), mark: conversation.mark };
}

test("the mark follows what is on screen, while the reader looks", async (t) => {
  const { reading, mark } = await visit(t);
  reading.look([10, 11, 12], false);
  assert.equal(mark.seq, 10);
  reading.look([10, 11, 12], true);
  reading.look([30, 31], true);
  assert.equal(mark.seq, 31);
});

test("what a jump leaves out stays unread until the reader goes back to it", async (t) => {
  const { reading, mark } = await visit(t);
  reading.look([40, 41], true);
  assert.equal(mark.seq, 10);
  reading.look([11, 12], true);
  assert.equal(mark.seq, 12);
});
