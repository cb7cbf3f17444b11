// Makes every control safe to press twice, and to press again after a lost reply.

const CONTROL = "button, [role=menuitem], [role=option], [type=submit]";
// These change nothing that a repetition could double.
const HARMLESS = /\/(read|typing|preview)$/;
const DOUBLE_PRESS_MS = 500;

/** @typedef {{key: string, reply: Promise<any>, sentAt: number, state: "sent" | "done" | "lost"}} Write */

/** @type {Map<string, Write>} */
const writes = new Map();

// `crypto.randomUUID` exists only on HTTPS.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Sends a write, unless the same one is under way. One that got no answer is sent again under its
 * old key, by which the server knows whether it has done it.
 * @param {Method} method
 * @param {string} path
 * @param {unknown} body
 * @param {(key?: string) => Promise<any>} send
 */
export function once(method, path, body, send) {
  // An upload shows nowhere until it is sent, and a `client_id` is a key already.
  if (HARMLESS.test(path) || body instanceof FormData || Object(body).client_id) return send();
  const name = JSON.stringify([method, path, body]);
  const earlier = writes.get(name);
  const isJustDone = earlier?.state === "done" && Date.now() - earlier.sentAt < DOUBLE_PRESS_MS;
  if (earlier && (earlier.state === "sent" || (isJustDone && method === "post")))
    return earlier.reply;

  // Whoever does A, B and A again means the second A.
  for (const [other, { state }] of writes) if (state !== "sent") writes.delete(other);
  const key = earlier?.state === "lost" ? earlier.key : newKey();
  /** @type {Write} */
  const write = { key, reply: send(key), sentAt: Date.now(), state: "sent" };
  writes.set(name, write);
  write.reply.then(
    () => (write.state = "done"),
    (error) => (error.temporary ? (write.state = "lost") : writes.delete(name)),
  );
  return write.reply;
}

/**
 * By the second click of a double click, another row or a dialog may be under the pointer. A control
 * that is meant to be clicked in quick succession has `data-repeatable`.
 */
export function ignoreSecondPresses() {
  let beganOnControl = false;
  /** @param {Event} event */
  const isOnControl = ({ target }) =>
    target instanceof Element && !!target.closest(CONTROL) && !target.closest("[data-repeatable]");
  /** @param {Event} event */
  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener(
    "click",
    (event) => {
      if (event.detail === 1) beganOnControl = isOnControl(event);
      else if (event.detail > 1 && (beganOnControl || isOnControl(event))) ignore(event);
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && isOnControl(event) && ignore(event),
    { capture: true },
  );
}
