import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../../static/js/api.js";
import { live } from "../../../static/js/live.js";
import { applyToChat } from "../../../static/js/stores/chat-events.js";
import { chats } from "../../../static/js/stores/chats.js";
import { people } from "../../../static/js/stores/people.js";
import { chat, holdCalls, ME, message, OTHER } from "../samples.js";

const arrival = (seq, fields) => ({ type: "message", chat_id: 7, message: message(seq, fields) });

async function load(t, summary, meanwhile = () => {}) {
  const calls = holdCalls(t, "get");
  const loading = chats.refresh(7);
  meanwhile();
  calls[0].answer(summary);
  return loading;
}

test("only what others say in the main view is counted, and once", () => {
  const one = chat();
  const events = [
    arrival(1, { mentions: [ME] }),
    arrival(1),
    arrival(2, { thread: 1 }),
    arrival(3, { author_id: ME }),
    arrival(4, { kind: "notice" }),
  ];
  assert.ok(events.every((event) => applyToChat(one, event)));
  assert.deepEqual([one.unread, one.mentions, one.read_seq, one.last_seq], [1, 1, 0, 4]);
});

test("a gap, and a mark short of the end, are left to the server", () => {
  assert.equal(applyToChat(chat(), arrival(2)), false);
  assert.equal(
    applyToChat(chat({ unread: 5, last_seq: 5 }), { type: "read", user_id: ME, seq: 3 }),
    false,
  );
});

test("a chat stays one object, and a slow reply does not undo newer events", async (t) => {
  const first = await load(t, chat());
  const second = await load(t, chat({ title: "renamed" }), () => live.emit("message", arrival(1)));
  assert.equal(second, first);
  assert.deepEqual([first.title, first.unread], ["renamed", 1]);
});

test("a chat that is refused is gone", async (t) => {
  const held = await load(t, chat({ can_write: true }));
  const calls = holdCalls(t, "get");
  const loading = chats.refresh(7);
  calls[0].fail(new ApiError(404));
  assert.equal(await loading, undefined);
  assert.equal(held.can_write, false);
});

test("a new name reaches chats and messages, but not one under a name of its own", async (t) => {
  const direct = await load(t, chat({ kind: "direct", title: "Boris", peer: { id: OTHER } }));
  live.emit("person_changed", { person: { id: OTHER, name: "Bo" }, former_name: "Boris" });
  assert.equal(direct.title, "Bo");
  assert.equal(people.latest({ id: OTHER, name: "Boris" }).name, "Bo");
  assert.equal(people.latest({ id: OTHER, name: "Reminder" }).name, "Reminder");
});
