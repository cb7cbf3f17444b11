import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { api, ApiError } from "../../../static/js/api.js";
import { draftOf } from "../../../static/js/stores/drafts.js";
import { outbox } from "../../../static/js/stores/outbox.js";
import { holdCalls, settle } from "../samples.js";

const draft = draftOf(7);
const offline = async () => Promise.reject(new ApiError(0));
const picked = (...names) => names.map((name) => new File(["x"], name));
const waiting = () => outbox.waitingIn(7);

function send(text) {
  draft.update({ text });
  return outbox.send(draft);
}

beforeEach((t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  Object.keys(localStorage).forEach(localStorage.removeItem);
  draft.clear();
});

for (const order of [
  [0, 1, 2],
  [2, 1, 0],
  [1, 2, 0],
])
  test(`messages taken back as ${order} return in the order written`, async (t) => {
    t.mock.method(api, "post", offline);
    t.mock.method(api, "get", offline);
    for (const text of ["one", "two", "three"]) await send(text);
    draft.update({ text: "typed since" });
    const entries = waiting();
    for (const place of order) await outbox.takeBack(entries[place].client_id);
    assert.equal(draft.read().text, "one\ntwo\nthree\ntyped since");
  });

test("a correction waits to hear whether the first went out, and returns if it did", async (t) => {
  const post = t.mock.method(api, "post", offline);
  const get = t.mock.method(api, "get", offline);
  await send("frist");
  await outbox.takeBack(waiting()[0].client_id);
  await send("first");
  get.mock.mockImplementation(async () => ({ seq: 5 }));
  await send("");
  assert.equal(post.mock.callCount(), 1);
  assert.deepEqual([draft.read().text, waiting()], ["first", []]);
});

test("files keep the order picked, and one too many is refused at once", async (t) => {
  const calls = holdCalls(t, "post");
  draft.attach(picked("a", "b", "c", "d"));
  assert.match(draft.problem, /^d was not attached/);
  for (const place of [2, 1, 0]) {
    calls[place].answer({ id: "abc"[place] });
    await settle();
  }
  assert.deepEqual(draft.payload().files, ["a", "b", "c"]);
});

test("a message waits for its upload, and later ones wait for it", async (t) => {
  const calls = holdCalls(t, "post");
  draft.attach(picked("film"));
  send("with a film");
  await send("later");
  assert.equal(calls.length, 1);
  for (const [place, reply] of [{ id: "f" }, {}, {}].entries()) {
    calls[place].answer(reply);
    await settle();
  }
  assert.deepEqual(
    calls.slice(1).map(({ given }) => [given.text, given.files]),
    [
      ["with a film", ["f"]],
      ["later", []],
    ],
  );
});

test("a message whose upload fails is a draft again", async (t) => {
  t.mock.method(api, "post", offline);
  draft.attach(picked("film"));
  await send("with a film");
  assert.deepEqual([draft.read().text, waiting()], ["with a film", []]);
});

test("a draft and an outbox in their first format still open", async (t) => {
  const written = { text: "old", reply_to: null, files: [] };
  localStorage.setItem("tidechat:1:1:draft:8", JSON.stringify(written));
  localStorage.setItem(
    "tidechat:1:1:outbox:x",
    JSON.stringify({ ...written, chat_id: 7, client_id: "x", queued_at: 1 }),
  );
  const post = t.mock.method(api, "post", async () => ({}));
  await send("new");
  assert.equal(draftOf(8).read().text, "old");
  assert.deepEqual(
    post.mock.calls.map((call) => call.arguments[1].text),
    ["old", "new"],
  );
});
