import assert from "node:assert/strict";
import { test } from "node:test";
import { Paced } from "../../static/js/timeline/paced.js";

test("drawing that is slow leaves most of the time to the events, and still ends on the last", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let [now, events, drawn, drawing] = [0, 0, 0, 0];
  t.mock.method(performance, "now", () => now);
  globalThis.requestAnimationFrame = (callback) => setTimeout(callback, 1);
  const paced = new Paced(() => {
    now += 100;
    drawing += 100;
    drawn = events;
  });
  for (let step = 0; step < 2500; step++) {
    if (step < 2000) {
      events += 1;
      paced.request();
    }
    now += 1;
    t.mock.timers.tick(1);
  }
  assert.equal(drawn, 2000);
  assert.ok(drawing < now / 4);
});
