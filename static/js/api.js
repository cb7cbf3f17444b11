import { gettext, interpolate } from "./i18n.js";

const ROOT = "/api/v1";
const TIMEOUT_MS = 30_000;

/** `message` is fit to show. `status` is 0 when the server was not reached. */
export class ApiError extends Error {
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
    return this.status === 0 || this.status === 429 || (this.status >= 500 && this.status !== 507);
  }
}

const csrfToken = () => document.querySelector("meta[name=csrf-token]").content;

// XMLHttpRequest, because fetch cannot report an upload's progress.
function request(method, path, body, { signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, ROOT + path);
    xhr.responseType = "json";
    xhr.setRequestHeader("X-CSRFToken", csrfToken());
    xhr.onload = () =>
      xhr.status < 400 ? resolve(xhr.response) : reject(new ApiError(xhr.status, xhr.response));
    xhr.onerror = xhr.ontimeout = () => reject(new ApiError(0));
    xhr.onabort = () => reject(new DOMException("The request was cancelled.", "AbortError"));
    signal?.addEventListener("abort", () => xhr.abort());
    if (onProgress) xhr.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    if (body instanceof FormData) return xhr.send(body);
    xhr.timeout = TIMEOUT_MS;
    if (body !== undefined) xhr.setRequestHeader("Content-Type", "application/json");
    xhr.send(JSON.stringify(body));
  });
}

function withQuery(path, params) {
  const given = Object.entries(params).filter(([, value]) => value !== null && value !== undefined);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const api = {
  get: (path, params = {}, options) => request("GET", withQuery(path, params), undefined, options),
  post: (path, body, options) => request("POST", path, body, options),
  put: (path, body) => request("PUT", path, body),
  patch: (path, body) => request("PATCH", path, body),
  delete: (path, body) => request("DELETE", path, body),
};

/**
 * For `.catch()` on background requests, which the next reconnect repeats anyway. Bugs still
 * surface.
 */
export function ignoreApiError(error) {
  if (!(error instanceof ApiError) && error.name !== "AbortError") throw error;
}
