/** Reads what a template wrote with `json_script`; null if this page has no such data. */
export const readJson = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** `{me, time_zone, language, limits}`, on pages inside the app shell. */
export const page = readJson("page-data");
