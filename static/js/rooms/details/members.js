import { api } from "../../api.js";
import { kindBadge } from "../../chat/identity.js";
import { coalesce } from "../../coalesce.js";
import { el, fill, iconButton } from "../../dom.js";
import { formatNumber, gettext, interpolate } from "../../i18n.js";
import { openMenu } from "../../menu.js";
import { page } from "../../page.js";
import { avatar, profileButton } from "../../person.js";
import { button, memberCount, twoLines } from "../parts.js";
import { redraw } from "./context.js";
import { actionsFor, addPeople } from "./member-actions.js";
/** @import { Details } from "./context.js" */

const PAGE = 50;
const PAUSE_MS = 200;

/** @param {Details} details @param {Schemas["Member"]} member @param {() => unknown} reload */
function row(details, member, reload) {
  const role = { owner: gettext("Owner"), admin: gettext("Admin") }[member.role];
  const items = () =>
    actionsFor(details, member).map((item) => ({
      ...item,
      run: () => details.attempt(() => item.run().then(reload)),
    }));
  const label = interpolate(gettext("Actions for %(name)s"), member);
  return el(
    "li",
    {},
    avatar(member),
    twoLines(profileButton(member), `@${member.username}`, member.online && gettext("Online")),
    kindBadge(member),
    role && el("span", { class: "badge" }, role),
    items().length > 0 &&
      iconButton("more", label, ({ currentTarget }) => openMenu(currentTarget, items())),
  );
}

/**
 * Returns what loads the tab.
 * @param {Details} details
 */
export function membersTab(details) {
  const { chat } = details;
  const label = gettext("Find a member");
  const filter = el("input", { "aria-label": label, placeholder: label, autocomplete: "off" });
  const add = button(
    "user-plus",
    gettext("Add people"),
    () => addPeople(chat).then(load),
    "primary",
  );
  const previous = iconButton("chevron-left", gettext("Previous page"), () => goTo(offset - PAGE));
  const next = iconButton("chevron-right", gettext("Next page"), () => goTo(offset + PAGE));
  const pager = el("div", { class: "row", "data-repeatable": true, hidden: true }, previous, next);
  const summary = el("p", { class: "hint grow", role: "status" });
  const list = el("ul", { class: "list" });
  let offset = 0;
  let count = 0;

  /** @type {() => Promise<void>} */
  const load = coalesce(() => details.attempt(fetchPage), PAUSE_MS);

  /** @param {number} wanted */
  function goTo(wanted) {
    offset = Math.max(0, Math.min(wanted, (Math.ceil(count / PAGE) - 1) * PAGE));
    load();
  }

  async function fetchPage() {
    const asked = { q: filter.value.slice(0, 200), offset, limit: PAGE };
    const { members, total = 0 } = await api.get(`/chats/${chat.id}/members`, asked);
    count = total;
    if (!members.length && asked.offset) return goTo(offset); // The last page has emptied.
    const last = asked.offset + members.length;
    const range = `${formatNumber(asked.offset + 1)}–${formatNumber(last)}`;
    add.hidden = chat.archived || page.me.guest;
    pager.hidden = total <= PAGE;
    previous.setAttribute("aria-disabled", String(!asked.offset));
    next.setAttribute("aria-disabled", String(last >= total));
    summary.textContent = memberCount(total) + (pager.hidden ? "" : ` · ${range}`);
    redraw(
      list,
      members.map((member) => row(details, member, load)),
    );
  }

  filter.addEventListener("input", () => goTo(0));
  fill(
    details.panel("members"),
    el("div", { class: "row" }, filter, add),
    el("div", {}, el("div", { class: "row" }, summary, pager), list),
  );
  return load;
}
