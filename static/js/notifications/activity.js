// Tells the server while somebody is using this tab, so that their phone stays silent meanwhile.
import { live } from "../live.js";

// The server believes it for a minute.
const REPEAT_MS = 20_000;

let reportedAt = -Infinity;

function reportActive() {
  if (performance.now() - reportedAt < REPEAT_MS || !document.hasFocus()) return;
  if (live.send("active")) reportedAt = performance.now();
}

function reportIdle() {
  if (reportedAt > -Infinity) live.send("idle");
  reportedAt = -Infinity;
}

export function reportActivity() {
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"])
    addEventListener(type, reportActive, { capture: true, passive: true });
  addEventListener("blur", reportIdle);
  document.addEventListener("visibilitychange", () => document.hidden && reportIdle());
  live.on("state", () => (reportedAt = -Infinity));
}
