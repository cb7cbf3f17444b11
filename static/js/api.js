import { gettext, interpolate } from "./i18n.js";
import { once } from "./presses.js";

const ROOT = "/api/v1";
const TIMEOUT_MS = 30_000;

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {(share: number) => void} [onProgress]
 * @property {boolean} [evenIfLeaving] For a write that must arrive although the page closes.
 */

/** `message` is fit to show. `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  /** @param {number} status @param {Schemas["Error"] | null} [reply] */
  constructor(status, reply) {
    const fallback = status
      ? interpolate(gettext("The server answered with error %(status)s."), { status })
      : gettext("The server cannot be reached. Check your connection.");
    super(reply?.error?.message ?? fallback);
    this.status = status;
    this.code = reply?.error?.code ?? (status ? "http_error" : "offline");
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    if (this.code === "in_progress") return true;
    // Waiting up to an hour would hold back the messages behind it.
    if (this.code === "too_many_urgent") return false;
    return this.status === 0 || this.status === 429 || (this.status >= 500 && this.status !== 507);
  }
}

/** @param {unknown} body @param {string} [key] */
const headersFor = (body, key) => ({
  "X-CSRFToken": document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "",
  ...(key && { "Idempotency-Key": key }),
  ...(body !== undefined && !(body instanceof FormData) && { "Content-Type": "application/json" }),
});

/**
 * XMLHttpRequest, because fetch cannot report an upload's progress.
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 * @param {Options & {key?: string}} [options]
 * @returns {Promise<any>}
 */
function request(method, path, body, { signal, onProgress, key } = {}) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    const abort = () => xhr.abort();
    xhr.open(method, ROOT + path);
    xhr.responseType = "json";
    for (const [name, value] of Object.entries(headersFor(body, key)))
      xhr.setRequestHeader(name, value);
    xhr.onload = () =>
      xhr.status < 400 ? resolve(xhr.response) : reject(new ApiError(xhr.status, xhr.response));
    xhr.onerror = xhr.ontimeout = () => reject(new ApiError(0));
    xhr.onabort = () => reject(new DOMException("The request was cancelled.", "AbortError"));
    xhr.onloadend = () => signal?.removeEventListener("abort", abort);
    signal?.addEventListener("abort", abort);
    if (onProgress) xhr.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    if (body instanceof FormData) return xhr.send(body);
    xhr.timeout = TIMEOUT_MS;
    xhr.send(JSON.stringify(body));
  });
}

/**
 * Only fetch can outlive the page, and only with a body under 64 kB.
 * @type {typeof request}
 */
async function lastingRequest(method, path, data, { key } = {}) {
  const body = JSON.stringify(data);
  const options = { method, headers: headersFor(data, key), body, keepalive: body.length < 60_000 };
  const response = await fetch(ROOT + path, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response?.ok) throw new ApiError(response?.status ?? 0, reply);
  return reply;
}

/**
 * @template {string} Path
 * @param {ApiPath<"get", Path>} path
 * @param {ApiQuery<Path>} [query] What is null is left out.
 * @param {Options} [options]
 * @returns {Promise<ApiReply<"get", Path>>}
 */
function get(path, query, options) {
  const given = Object.entries(query ?? {}).filter(([, value]) => value != null);
  const search = new URLSearchParams(
    given.flatMap(([name, value]) => [value].flat().map((one) => [name, String(one)])),
  );
  return request("GET", given.length ? `${path}?${search}` : `${path}`, undefined, options);
}

/**
 * @template {Method} M
 * @param {M} method
 * @returns {<Path extends string>(
 *   path: ApiPath<M, Path>, body?: ApiBody<M, Path>, options?: Options
 * ) => Promise<ApiReply<M, Path>>}
 */
const write = (method) => (path, body, options) =>
  once(method, `${path}`, body, (key) =>
    (options?.evenIfLeaving ? lastingRequest : request)(method.toUpperCase(), `${path}`, body, {
      ...options,
      key,
    }),
  );

/** A path written out in the call is checked against the API, with its body and its reply. */
export const api = {
  get,
  post: write("post"),
  put: write("put"),
  patch: write("patch"),
  delete: write("delete"),
};

/** @param {unknown} error */
export const wasCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * For `.catch()` on background requests, which the next reconnect repeats anyway. Bugs still
 * surface.
 * @param {unknown} error
 * @returns {undefined}
 */
export function ignoreApiError(error) {
  if (!(error instanceof ApiError) && !wasCancelled(error)) throw error;
}
