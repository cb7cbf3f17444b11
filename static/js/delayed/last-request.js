import { ApiError } from "../api.js";
import { find } from "../dom.js";

/**
 * A POST that the browser completes even if the page closes, which it does for bodies under 64 kB.
 * @template {string} Path
 * @param {ApiPath<"post", Path>} path
 * @param {ApiBody<"post", Path>} data
 * @returns {Promise<ApiReply<"post", Path>>}
 */
export async function postEvenIfLeaving(path, data) {
  const body = JSON.stringify(data);
  const token = find(document, "meta[name=csrf-token]", "meta").content;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const options = { method: "POST", headers, body, keepalive: body.length < 60_000 };
  const response = await fetch(`/api/v1${path}`, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response?.ok) throw new ApiError(response?.status ?? 0, reply);
  return reply;
}
