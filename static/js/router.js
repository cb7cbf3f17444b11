// Shows the view that an address names, without loading a page.
import { delegate, find, findAll } from "./dom.js";
import { Emitter } from "./emitter.js";
import { setTitle } from "./shell/title.js";

/**
 * @typedef {object} Visit
 * @property {URLSearchParams} query
 * @property {boolean} returning Whether Back or Forward led here.
 *
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {string} title
 * @property {(visit: Visit) => unknown} [show] Called once the element is in the page, and again
 *   whenever only the query changes.
 *
 * @typedef {object} Route
 * @property {RegExp} path
 * @property {(parts: string[], signal: AbortSignal) => View | null | Promise<View | null>} open
 *   Gets the groups of `path`, and a signal that aborts when the view is thrown away. Null leaves
 *   the address to the server.
 * @property {boolean} [keep] Make the view once, and keep it as it is while others show.
 *
 * @typedef {{path: string, view: View, end: AbortController, scrollTop: number}} Opened
 */

/** @type {Route[]} */
const routes = [];
/** @type {Map<string, Opened>} */
const kept = new Map();
/** @type {Opened | null} */
let shown = null;
let shownAddress = "";
let started = false;
let outdated = false;
let turn = 0;

/** @type {Emitter<{change: void}>} */
export const router = new Emitter();

/** @param {Route} route */
export const addRoute = (route) => routes.push(route);

/** @param {URL | Location} url */
const addressOf = (url) => url.pathname + url.search;

/** @param {URL} url */
const routeTo = (url) =>
  started && !outdated && url.origin === location.origin
    ? routes.find(({ path }) => path.test(url.pathname))
    : undefined;

/**
 * Goes to any address: in place if it has a route, else by loading it.
 * @param {string} address
 */
export async function navigate(address, { replace = false } = {}) {
  const url = new URL(address, location.href);
  const method = replace || url.href === location.href ? "replaceState" : "pushState";
  const visited = await visit(url, false, () => history[method](null, "", url));
  if (!visited) location[replace ? "replace" : "assign"](url);
}

/**
 * Changes the address to match what a view shows already.
 * @param {string} address
 */
export function correctAddress(address) {
  history.replaceState(null, "", address);
  shownAddress = addressOf(location);
}

/** Throws the view away, and makes it anew. */
export function reopen() {
  if (shown) shown.path = "";
  return navigate(location.href);
}

/** Makes the next move load the page, because the server has a newer one. */
export const loadPageNextTime = () => (outdated = true);

/** Resolves when the first view has been shown. */
export async function startRouter() {
  started = true;
  history.scrollRestoration = "manual";
  delegate("click", "a[href]:not([target], [download], [href^='#'])", (link, event) => {
    const { href } = /** @type {HTMLAnchorElement} */ (link);
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (modified || event.defaultPrevented || !routeTo(new URL(href))) return;
    event.preventDefault();
    navigate(href);
  });
  addEventListener("popstate", async () => {
    if (addressOf(location) === shownAddress) return;
    if (!(await visit(new URL(location.href), true))) location.reload();
  });
  if (!(await visit(new URL(location.href), false))) await navigate("/", { replace: true });
}

/**
 * False if the address is not one for this page.
 * @param {URL} url
 * @param {boolean} returning
 */
async function visit(url, returning, recordInHistory = () => {}) {
  const ownTurn = ++turn;
  const route = routeTo(url);
  const path = url.pathname;
  const next =
    route && (shown?.path === path ? shown : (kept.get(path) ?? (await open(route, path))));
  if (ownTurn !== turn) {
    if (next && next !== shown) discard(next);
    return true;
  }
  if (!next) return false;
  recordInHistory();
  shownAddress = addressOf(url);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const popover of findAll(document, ":popover-open")) popover.hidePopover();
  if (next !== shown) swap(next);
  router.emit("change");
  await next.view.show?.({ query: url.searchParams, returning });
  return true;
}

/** @param {Route} route @param {string} path */
async function open(route, path) {
  const end = new AbortController();
  const view = await route.open(route.path.exec(path)?.slice(1) ?? [], end.signal);
  if (!view) return null;
  const opened = { path, view, end, scrollTop: 0 };
  if (route.keep && !kept.has(path)) kept.set(path, opened);
  return opened;
}

/** @param {Opened} opened */
function discard(opened) {
  if (kept.get(opened.path) !== opened) opened.end.abort();
}

/** @param {Opened} next */
function swap(next) {
  const main = find(document, "#main");
  const isFirst = !shown;
  if (shown) {
    shown.scrollTop = main.scrollTop;
    discard(shown);
    shown.view.element.remove();
  }
  shown = next;
  main.append(next.view.element);
  setTitle(next.view.title);
  if (!kept.has(next.path)) return;
  main.scrollTop = next.scrollTop;
  if (!isFirst) main.focus({ preventScroll: true });
}
