// As much of a browser as the stores touch. `npm test` loads this before each test file.
const data = {
  "page-data": {
    me: { id: 1, username: "anna", name: "Anna" },
    limits: { text: 10_000, upload_bytes: 1000, files: 3 },
  },
  "chats-data": [],
  "sidebar-data": { sections: [] },
};
const storage = {
  getItem: (key) => localStorage[key] ?? null,
  setItem: (key, value) => (localStorage[key] = value),
  removeItem: (key) => delete localStorage[key],
};
const repeat = setInterval;

Object.assign(globalThis, {
  window: globalThis,
  addEventListener() {},
  setInterval: (...given) => repeat(...given).unref(),
  localStorage: Object.create(storage),
  document: {
    documentElement: { lang: "en" },
    addEventListener() {},
    getElementById: (id) => ({ textContent: JSON.stringify(data[id]) }),
  },
  django: {
    gettext: (text) => text,
    interpolate: (text, values) => text.replace(/%\((\w+)\)s/g, (_all, name) => values[name]),
  },
});
