import { api } from "../../api.js";
import { confirmDialog, formDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { page } from "../../page.js";
import { openChatWith } from "../open.js";
import { PeoplePicker } from "../people-picker.js";
import { confirmExit } from "./confirm.js";
import { doubtsAboutAdding } from "./consequences.js";
/** @import { Details } from "./context.js" */

/** @typedef {Schemas["Member"]} Member */

/** @param {Chat} chat @param {string[]} usernames */
async function addUnlessDoubted(chat, usernames) {
  const doubts = await Promise.all(doubtsAboutAdding.map((doubt) => doubt(chat, usernames)));
  const question = { title: gettext("Add them all the same?"), confirmLabel: gettext("Add them") };
  if (doubts.some(Boolean) && !(await confirmDialog({ ...question, text: doubts, danger: true })))
    throw new Error(gettext("Nobody has been added."));
  return api.patch(`/chats/${chat.id}/members`, { add: usernames });
}

/** @param {Chat} chat */
export function addPeople(chat) {
  const people = new PeoplePicker({ outside: chat.id });
  const hint = gettext("They will see the history that this chat keeps.");
  return formDialog({
    title: gettext("Add people"),
    body: [el("p", { class: "muted" }, hint), people.element],
    submitLabel: gettext("Add"),
    onSubmit: async () => addUnlessDoubted(chat, await people.atLeastOne()),
  });
}

/** @param {Chat} chat @param {Member} member @param {Schemas["RoleChange"]["role"]} role */
const setRole = (chat, { username }, role) =>
  api.patch(`/chats/${chat.id}/members/${encodeURIComponent(username)}`, { role });

/** @param {Chat} chat @param {Member} member */
const handOver = (chat, member) =>
  formDialog({
    title: interpolate(gettext("Make %(name)s the owner?"), member),
    body: el("p", {}, gettext("A chat has one owner. The present one becomes an admin.")),
    submitLabel: gettext("Hand over"),
    danger: true,
    onSubmit: () => setRole(chat, member, "owner"),
  });

/** @param {Chat} chat @param {Member} member */
function remove(chat, member) {
  const atOnce = gettext("They lose access at once.");
  const publicly = gettext("This channel is public, so they can join again.");
  const privately =
    chat.kind === "channel"
      ? gettext("They lose access at once. Revoke any invite link that they know.")
      : atOnce;
  return confirmExit(chat, "remove", {
    member,
    title: interpolate(gettext("Remove %(name)s?"), member),
    texts: [member.guest ? atOnce : chat.private ? privately : publicly],
    submitLabel: gettext("Remove"),
    onSubmit: () => api.delete(`/chats/${chat.id}/members/${encodeURIComponent(member.username)}`),
  });
}

/**
 * What the reader may do with a member, as items of a menu.
 * @param {Details} details
 * @param {Member} member
 */
export function actionsFor({ chat, iOwn, iManage }, member) {
  const isMe = member.id === page.me.id;
  const mayAppoint = iOwn && member.role !== "owner" && !member.guest;
  return [
    {
      offered: !isMe,
      label: gettext("Send a direct message"),
      icon: "chat",
      run: () => openChatWith([member.username]),
    },
    {
      offered: mayAppoint && member.role === "member",
      label: gettext("Make an admin"),
      icon: "shield",
      run: () => setRole(chat, member, "admin"),
    },
    {
      offered: mayAppoint && member.role === "admin",
      label: gettext("Make a plain member"),
      icon: "user",
      run: () => setRole(chat, member, "member"),
    },
    {
      offered: mayAppoint && !member.is_bot,
      label: gettext("Make the owner"),
      icon: "key",
      run: () => handOver(chat, member),
    },
    {
      offered: !isMe && (member.role === "member" ? iManage : iOwn),
      label: gettext("Remove from this chat"),
      icon: "ban",
      danger: true,
      run: () => remove(chat, member),
    },
  ].filter(({ offered }) => offered);
}
