// What a chat notifies of, in its details.
import { api } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
/** @import { Details } from "../rooms/details/context.js" */

/** @type {WeakMap<Details, () => void>} */
const loaders = new WeakMap();

/** @param {Details} details */
function addField(details) {
  const { id } = details.chat;
  const select = el(
    "select",
    { disabled: true, onchange: () => details.attempt(save).then(load) },
    el("option", { value: "everything" }, gettext("Every message")),
    el("option", { value: "mentions" }, gettext("Mentions and keywords")),
    el("option", { value: "nothing" }, gettext("Nothing (muted)")),
  );
  select.selectedIndex = -1;
  let latest = 0;

  async function save() {
    latest++;
    const level = /** @type {Schemas["LevelChange"]["level"]} */ (select.value);
    await api.put(`/chats/${id}/notifications`, { level });
  }

  async function load() {
    const mine = ++latest;
    const reply = await api
      .get(`/chats/${id}/notifications`)
      .catch((error) => details.report(error));
    if (reply && mine === latest) Object.assign(select, { value: reply.level, disabled: false });
  }

  const label = el("span", {}, gettext("Notify me of"));
  details.part("about").after(el("label", { class: "field" }, label, select));
  return load;
}

/** @param {Details} details */
export function showLevel(details) {
  const load = loaders.get(details) ?? addField(details);
  loaders.set(details, load);
  load();
}
