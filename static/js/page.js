/**
 * Reads what a template wrote with `json_script`; null if this page has no such data.
 * @param {string} id
 */
export const readJson = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @type {PageData} On pages inside the app shell. */
export const page = readJson("page-data");
