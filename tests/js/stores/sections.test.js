import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { api } from "../../../static/js/api.js";
import { live } from "../../../static/js/live.js";
import { afterStep, sections } from "../../../static/js/stores/sections.js";

const favourites = (...chat_ids) => ({ sections: [{ id: "favourites", chat_ids }] });

test("a step names the neighbour to go before, and stops at the ends", () => {
  const steps = [1, 2, 3].map((id) => [-1, 1].map((step) => afterStep([1, 2, 3], id, step)));
  assert.deepEqual(steps, [
    [undefined, 3],
    [1, null],
    [2, undefined],
  ]);
});

test("a slow reply does not undo a later change, and a refusal holds up nothing", async () => {
  const replies = [
    () => new Promise((resolve) => setTimeout(resolve, 20, favourites(1))),
    () => Promise.reject(new Error("refused")),
    async () => favourites(1, 3),
  ];
  mock.method(api, "put", () => replies.shift()());

  const placed = await Promise.allSettled([1, 2, 3].map((id) => sections.place(id, "favourites")));

  assert.equal(placed[1].status, "rejected");
  assert.deepEqual(sections.all[0].chat_ids, [1, 3]);
});

test("a chat that is left and joined again is in its usual section", async () => {
  mock.method(api, "put", async () => favourites(7));
  await sections.place(7, "favourites");

  live.emit("left", { chat_id: 7 });

  assert.equal(sections.holding(7), undefined);
});
