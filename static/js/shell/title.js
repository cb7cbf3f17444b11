// The tab's title: the unread count, then the name of what is shown.
let prefix = "";
let name = document.title;

/** @param {string} title */
export function setTitle(title) {
  name = `${title} · Tidechat`;
  document.title = prefix + name;
}

/** @param {string} text */
export function setTitlePrefix(text) {
  prefix = text;
  document.title = prefix + name;
}
