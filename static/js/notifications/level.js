// What a chat notifies of, in its details.
import { api, ApiError } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
/** @import { Details } from "../rooms/details/context.js" */

const RETRY_MS = 3000;

/** @type {WeakMap<Details, () => void>} */
const loaders = new WeakMap();

/** @param {Details} details */
function addField(details) {
  const { id } = details.chat;
  const select = el(
    "select",
    { disabled: true, onchange: () => details.attempt(save).then(() => load()) },
    el("option", { value: "everything" }, gettext("Every message")),
    el("option", { value: "mentions" }, gettext("Mentions and keywords")),
    el("option", { value: "nothing" }, gettext("Nothing (muted)")),
  );
  select.selectedIndex = -1;
  let latest = 0;
  /** @type {unknown} */
  let reported = null;

  async function save() {
    latest++;
    const level = /** @type {Schemas["LevelChange"]["level"]} */ (select.value);
    await api.put(`/chats/${id}/notifications`, { level });
  }

  async function load({ quietly = false } = {}) {
    const mine = ++latest;
    try {
      const { level } = await api.get(`/chats/${id}/notifications`);
      if (mine !== latest) return;
      Object.assign(select, { value: level, disabled: false });
      details.withdraw(reported);
    } catch (error) {
      if (mine !== latest) return;
      if (!quietly) details.report((reported = error));
      // No event says that MySQL is back.
      const retry = () => mine === latest && details.dialog.open && load({ quietly: true });
      if (error instanceof ApiError && error.temporary) setTimeout(retry, RETRY_MS);
    }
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
