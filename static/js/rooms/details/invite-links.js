import { api } from "../../api.js";
import { el, fill, icon } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { formatDateTime } from "../../time.js";
import { copyText } from "../../toast.js";
import { button } from "../parts.js";
import { redraw } from "./context.js";

const DAY = 86_400;
/** @type {[number | null, string][]} */
const LIFETIMES = [
  [DAY, gettext("For a day")],
  [7 * DAY, gettext("For a week")],
  [30 * DAY, gettext("For 30 days")],
  [null, gettext("Until revoked")],
];

/** @param {Schemas["InviteLink"]} link @param {() => unknown} revoke */
function row({ url, created_by: { name }, expires_at: expiry }, revoke) {
  const address = el("input", { readonly: true, value: url, "aria-label": gettext("Invite link") });
  address.addEventListener("focus", () => address.select());
  const copy = button("copy", gettext("Copy"), async () => {
    await copyText(url);
    fill(copy, icon("check"), gettext("Copy"));
  });
  const terms = expiry
    ? gettext("Made by %(name)s. Expires: %(time)s.")
    : gettext("Made by %(name)s. Never expires.");
  return el(
    "li",
    { class: "stack" },
    el("div", { class: "row" }, address, copy),
    el(
      "div",
      { class: "row between" },
      el(
        "span",
        { class: "hint" },
        interpolate(terms, { name, time: expiry && formatDateTime(expiry) }),
      ),
      button("trash", gettext("Revoke"), revoke, "quiet small danger"),
    ),
  );
}

/**
 * Returns what loads the tab.
 * @param {import("./context.js").Details} details
 */
export function inviteLinksTab(details) {
  const { id } = details.chat;
  const options = LIFETIMES.map(([seconds, label]) =>
    el("option", { selected: seconds === 7 * DAY }, label),
  );
  const lifetime = el("select", { "aria-label": gettext("How long the link works") }, options);
  const list = el("ul", { class: "list" });

  async function load() {
    const { links } = await api.get(`/chats/${id}/invite-links`);
    redraw(
      list,
      links.map((link) => row(link, () => details.attempt(() => revoke(link.token)))),
    );
  }

  async function create() {
    const [seconds] = LIFETIMES[lifetime.selectedIndex];
    await api.post(`/chats/${id}/invite-links`, { expires_in: seconds });
    await load();
    list.querySelector("input")?.focus();
  }

  /** @param {string} token */
  async function revoke(token) {
    await api.delete(`/chats/${id}/invite-links/${token}`);
    await load();
  }

  const about = gettext(
    "Anyone who has an account here and a link can join this channel. A link stops working when its maker leaves, or is no longer an admin.",
  );
  const make = button("link", gettext("Create a link"), () => details.attempt(create), "primary");
  fill(
    details.panel("links"),
    el("p", { class: "muted" }, about),
    el("div", { class: "row" }, lifetime, make),
    list,
  );
  return () => details.attempt(load);
}
