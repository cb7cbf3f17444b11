// @ts-nocheck
import { api } from "../../api.js";
import { coalesce } from "../../coalesce.js";
import { formDialog } from "../../dialog.js";
import { el, fill, iconButton } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { openMenu } from "../../menu.js";
import { page } from "../../page.js";
import { avatar } from "../../person.js";
import { matching } from "../matching.js";
import { openChatWith } from "../open.js";
import { button, memberCount, twoLines } from "../parts.js";
import { PeoplePicker } from "../people-picker.js";
import { redraw } from "./context.js";

const MOST_SHOWN = 100;
const PAUSE_MS = 300;
const ROLES = ["owner", "admin", "member"];

export function membersTab({ chat, panel, attempt, iManage, iOwn, isChannel }) {
  const filter = el("input", {
    "aria-label": gettext("Find a member"),
    placeholder: gettext("Find a member"),
    autocomplete: "off",
    oninput: draw,
  });
  const addButton = button("user-plus", gettext("Add people"), addPeople, "primary");
  const list = el("ul", { class: "list" });
  const total = el("p", { class: "hint", role: "status" });
  let members = [];

  const memberPath = (member) => `/chats/${chat.id}/members/${encodeURIComponent(member.username)}`;
  const setRole = (member, role) => api.patch(memberPath(member), { role }).then(showMembers);

  const showMembers = coalesce(
    () =>
      attempt(async () => {
        ({ members } = await api.get(`/chats/${chat.id}/members`));
        members.sort(
          (one, other) =>
            ROLES.indexOf(one.role) - ROLES.indexOf(other.role) ||
            one.name.localeCompare(other.name),
        );
        draw();
      }),
    PAUSE_MS,
  );

  function addPeople() {
    const people = new PeoplePicker({ except: members.map(({ id }) => id) });
    formDialog({
      title: gettext("Add people"),
      body: [
        el("p", { class: "muted" }, gettext("They will see the history that this chat keeps.")),
        people.element,
      ],
      submitLabel: gettext("Add"),
      async onSubmit() {
        if (!people.usernames.length) throw new Error(gettext("Choose at least one person."));
        for (const username of people.usernames)
          await api.post(`/chats/${chat.id}/members`, { username });
        showMembers();
      },
    });
  }

  function ask(question, member, consequence, submitLabel, onSubmit) {
    formDialog({
      title: interpolate(question, member),
      body: el("p", {}, consequence),
      submitLabel,
      danger: true,
      onSubmit,
    });
  }

  function handOver(member) {
    const consequence = gettext("A chat has one owner. The present one becomes an admin.");
    ask(gettext("Make %(name)s the owner?"), member, consequence, gettext("Hand over"), () =>
      setRole(member, "owner"),
    );
  }

  function remove(member) {
    const privately = isChannel
      ? gettext("They lose access at once. Revoke any invite link that they know.")
      : gettext("They lose access at once.");
    const consequence = chat.private
      ? privately
      : gettext("This channel is public, so they can join again.");
    ask(gettext("Remove %(name)s?"), member, consequence, gettext("Remove"), () =>
      api.delete(memberPath(member)).then(showMembers),
    );
  }

  function choicesFor(member) {
    const isMe = member.id === page.me.id;
    const mayAppoint = iOwn() && member.role !== "owner";
    const mayRemove = !isMe && (member.role === "member" ? iManage() : iOwn());
    return [
      !isMe && {
        label: gettext("Send a direct message"),
        icon: "chat",
        run: () => attempt(() => openChatWith([member.username])),
      },
      mayAppoint &&
        member.role === "member" && {
          label: gettext("Make an admin"),
          icon: "shield",
          run: () => attempt(() => setRole(member, "admin")),
        },
      mayAppoint &&
        member.role === "admin" && {
          label: gettext("Make a plain member"),
          icon: "user",
          run: () => attempt(() => setRole(member, "member")),
        },
      mayAppoint && { label: gettext("Make the owner"), icon: "key", run: () => handOver(member) },
      mayRemove && {
        label: gettext("Remove from this chat"),
        icon: "ban",
        danger: true,
        run: () => remove(member),
      },
    ].filter(Boolean);
  }

  function row(member) {
    const role = { owner: gettext("Owner"), admin: gettext("Admin") }[member.role];
    const more = iconButton("more", interpolate(gettext("Actions for %(name)s"), member), () =>
      openMenu(more, choicesFor(member)),
    );
    const name = twoLines(
      el("strong", {}, member.name),
      `@${member.username}`,
      member.online && gettext("Online"),
    );
    const bot = member.is_bot && el("span", { class: "badge neutral" }, gettext("Bot"));
    return el(
      "li",
      {},
      avatar(member),
      name,
      bot,
      role && el("span", { class: "badge" }, role),
      choicesFor(member).length > 0 && more,
    );
  }

  function draw() {
    const found = matching(members, filter.value, (member) => [member.name, member.username]);
    const cut =
      found.length > MOST_SHOWN &&
      interpolate(gettext("The first %(count)s are shown. Type to find others."), {
        count: MOST_SHOWN,
      });
    addButton.hidden = chat.archived;
    total.textContent = [memberCount(found.length), cut].filter(Boolean).join(" · ");
    redraw(list, found.slice(0, MOST_SHOWN).map(row));
  }

  fill(
    panel("members"),
    el("div", { class: "row" }, filter, addButton),
    el("div", {}, total, list),
  );

  return showMembers;
}
