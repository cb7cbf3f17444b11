// The ways to be done with a chat: leave, archive, delete, block.
import { api } from "../../api.js";
import { gettext, interpolate } from "../../i18n.js";
import { page } from "../../page.js";
import { navigate } from "../../router.js";
import { chats } from "../../stores/chats.js";
import { button } from "../parts.js";
import { confirmExit } from "./confirm.js";
import { redraw } from "./context.js";
/** @import { Details } from "./context.js" */

const goHome = () => navigate("/", { replace: true });

/** @param {Details} details */
async function leave({ chat }) {
  const me = encodeURIComponent(page.me.username);
  const { total } = await api.get(`/chats/${chat.id}/members`, { limit: 1 });
  const wayBack =
    total === 1
      ? gettext("You are the last member, so nobody will be left to add you again.")
      : gettext("To come back, you will need somebody to add or invite you.");
  const heir =
    total === 1
      ? !chat.private && gettext("The next person to join becomes the owner.")
      : gettext("The longest-serving admin, or else member, becomes the owner.");
  await confirmExit(chat, "leave", {
    title: interpolate(gettext("Leave %(title)s?"), chat),
    texts: [
      chat.private || page.me.guest ? wayBack : gettext("You can join again at any time."),
      chat.role === "owner" && heir,
    ],
    submitLabel: gettext("Leave"),
    onSubmit: () => api.delete(`/chats/${chat.id}/members/${me}`).then(goHome),
  });
}

/** @param {Details} details */
const archive = (details) =>
  confirmExit(details.chat, "archive", {
    title: interpolate(gettext("Archive %(title)s?"), details.chat),
    texts: [
      gettext(
        "Members can still read and search it, but nobody can write or join, and its webhooks stop. You can undo this.",
      ),
    ],
    submitLabel: gettext("Archive"),
    onSubmit: () => details.change({ archived: true }),
  });

/** @param {Details} details */
const unarchive = (details) => details.change({ archived: false });

/** @param {Details} details */
const erase = ({ chat }) =>
  confirmExit(chat, "delete", {
    title: interpolate(gettext("Delete %(title)s?"), chat),
    texts: [gettext("All its messages and files are deleted for everyone. This cannot be undone.")],
    submitLabel: gettext("Delete for everyone"),
    onSubmit: () => api.delete(`/chats/${chat.id}`).then(goHome),
  });

/** @param {Chat} chat */
const peerName = ({ peer }) => encodeURIComponent(peer?.username ?? "");

/** @param {Details} details */
const block = ({ chat }) =>
  confirmExit(chat, "block", {
    title: interpolate(gettext("Block %(title)s?"), chat),
    texts: [
      gettext(
        "Neither of you can write here, and they cannot add you to channels or groups. You can undo this.",
      ),
    ],
    submitLabel: gettext("Block"),
    onSubmit: () => api.put(`/me/blocks/${peerName(chat)}`).then(() => chats.refresh(chat.id)),
  });

/** @param {Details} details */
const unblock = ({ chat }) =>
  api.delete(`/me/blocks/${peerName(chat)}`).then(() => chats.refresh(chat.id));

/** @param {Details} details */
export function showExits(details) {
  const { peer, archived } = details.chat;
  /** @param {string} iconName @param {string} label @param {(details: Details) => unknown} act */
  const exit = (iconName, label, act, classes = "") =>
    button(iconName, label, () => details.attempt(() => act(details)), classes);
  redraw(
    details.part("exits"),
    details.hasMembers && exit("logout", gettext("Leave"), leave),
    details.iManage &&
      (archived
        ? exit("archive", gettext("Unarchive"), unarchive)
        : exit("archive", gettext("Archive"), archive)),
    details.iOwn && exit("trash", gettext("Delete"), erase, "danger"),
    peer &&
      !peer.is_deleted &&
      (peer.blocked
        ? exit("ban", gettext("Unblock"), unblock)
        : exit("ban", gettext("Block"), block, "danger")),
  );
}
