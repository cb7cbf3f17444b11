// A form with `data-passkey` has the browser sign the server's challenge, and sends the answer.
import { ApiError } from "../api.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";

// By hand, because the browsers' own JSON methods are newer than the oldest ones that we support.
/** @param {string} text */
const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/** @param {ArrayBuffer} bytes */
const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const PARTS = ["clientDataJSON", "attestationObject", "authenticatorData", "signature"];

/** @param {any} options */
async function answerTo(options) {
  const { user, allowCredentials = [], excludeCredentials = [] } = options;
  for (const one of [...allowCredentials, ...excludeCredentials, ...(user ? [user] : [])])
    one.id = toBytes(one.id);
  const publicKey = { ...options, challenge: toBytes(options.challenge) };
  /** @type {any} */
  const { id, type, response } = await navigator.credentials[user ? "create" : "get"]({
    publicKey,
  });
  const parts = PARTS.filter((part) => response[part]).map((part) => [
    part,
    toText(response[part]),
  ]);
  return JSON.stringify({ id, rawId: id, type, response: Object.fromEntries(parts) });
}

/** @param {string} path */
async function challengeFrom(path) {
  const response = await fetch(path).catch(() => Promise.reject(new ApiError(0)));
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => null));
  return response.json();
}

/** @param {unknown} error */
function adviceFor(error) {
  if (error instanceof ApiError && error.temporary) return error.message;
  const name = error instanceof DOMException ? error.name : "";
  if (name === "InvalidStateError") return gettext("This passkey has been added already.");
  if (name === "NotAllowedError") return gettext("No passkey was used. Try again, or another way.");
  if (name === "SecurityError" || !window.PublicKeyCredential)
    return gettext("Passkeys need the site's own address, with HTTPS.");
  return gettext("The passkey could not be used. Reload the page and try again.");
}

const forms = [...document.forms].filter((form) => form.dataset.passkey);
for (const form of forms) {
  const problem = find(form, "[data-problem]");
  const button = find(form, "button", "button");
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      const options = await challengeFrom(form.dataset.passkey ?? "");
      find(form, "[name=passkey]", "input").value = await answerTo(options);
      form.submit();
    } catch (error) {
      find(problem, "span").textContent = adviceFor(error);
      problem.hidden = false;
      button.focus();
    } finally {
      busy = false;
    }
  });
}
