// @ts-nocheck
import { api } from "../../api.js";
import { el, fill, icon } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { formatDateTime } from "../../time.js";
import { copyText } from "../../toast.js";
import { button } from "../parts.js";
import { redraw } from "./context.js";

const DAY = 86_400;
const LIFETIMES = [
  [DAY, gettext("For a day")],
  [7 * DAY, gettext("For a week")],
  [30 * DAY, gettext("For 30 days")],
  [null, gettext("Until revoked")],
];

export function inviteLinksTab({ chat, panel, attempt }) {
  const options = LIFETIMES.map(([seconds, label]) =>
    el("option", { selected: seconds === 7 * DAY }, label),
  );
  const lifetime = el("select", { "aria-label": gettext("How long the link works") }, options);
  const list = el("ul", { class: "list" });

  async function load() {
    const { links } = await api.get(`/chats/${chat.id}/invite-links`);
    redraw(list, links.map(row));
  }

  const showInviteLinks = () => attempt(load);

  const create = () =>
    attempt(async () => {
      await api.post(`/chats/${chat.id}/invite-links`, {
        expires_in: LIFETIMES[lifetime.selectedIndex][0],
      });
      await load();
      list.querySelector("input").focus();
    });

  function row({ token, url, created_by: { name }, expires_at: expiry }) {
    const address = el("input", {
      readonly: true,
      value: url,
      "aria-label": gettext("Invite link"),
      onfocus: () => address.select(),
    });
    const copy = button("copy", gettext("Copy"), () =>
      copyText(url).then(() => fill(copy, icon("check"), gettext("Copy"))),
    );
    const revoke = button(
      "trash",
      gettext("Revoke"),
      () => attempt(() => api.delete(`/chats/${chat.id}/invite-links/${token}`).then(load)),
      "quiet small danger",
    );
    const terms = expiry
      ? interpolate(gettext("Made by %(name)s. Expires: %(time)s."), {
          name,
          time: formatDateTime(expiry),
        })
      : interpolate(gettext("Made by %(name)s. Never expires."), { name });
    return el(
      "li",
      { class: "stack" },
      el("div", { class: "row" }, address, copy),
      el("div", { class: "row between" }, el("span", { class: "hint" }, terms), revoke),
    );
  }

  fill(
    panel("links"),
    el(
      "p",
      { class: "muted" },
      gettext(
        "Anyone who has an account here and a link can join this channel. A link stops working when its maker leaves.",
      ),
    ),
    el(
      "div",
      { class: "row" },
      lifetime,
      button("link", gettext("Create a link"), create, "primary"),
    ),
    list,
  );

  return showInviteLinks;
}
