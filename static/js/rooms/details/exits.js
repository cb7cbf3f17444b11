// @ts-nocheck
// The ways to be done with a chat: leave, archive, delete, block.
import { api } from "../../api.js";
import { formDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { page } from "../../page.js";
import { navigate } from "../../router.js";
import { button } from "../parts.js";
import { redraw } from "./context.js";

const goHome = () => navigate("/", { replace: true });

export function exitsPart({
  chat,
  part,
  attempt,
  changeChat,
  refreshChat,
  hasMembers,
  iManage,
  iOwn,
}) {
  const blockPath = () => `/me/blocks/${encodeURIComponent(chat.peer.username)}`;

  function ask(question, consequences, submitLabel, onSubmit) {
    const body = consequences.filter(Boolean).map((text) => el("p", {}, text));
    formDialog({
      title: interpolate(question, chat),
      body,
      submitLabel,
      danger: true,
      onSubmit,
    });
  }

  function leave() {
    const consequences = [
      chat.private
        ? gettext("To come back, you will need somebody to add or invite you.")
        : gettext("You can join again at any time."),
      chat.role === "owner" &&
        gettext("The longest-serving admin, or else member, becomes the owner."),
    ];
    ask(gettext("Leave %(title)s?"), consequences, gettext("Leave"), () =>
      api.delete(`/chats/${chat.id}/members/${encodeURIComponent(page.me.username)}`).then(goHome),
    );
  }

  function archive() {
    const consequence = gettext(
      "Members can still read and search it, but nobody can write or join. You can undo this.",
    );
    ask(gettext("Archive %(title)s?"), [consequence], gettext("Archive"), () =>
      changeChat({ archived: true }),
    );
  }

  function erase() {
    const consequence = gettext(
      "All its messages and files are deleted for everyone. This cannot be undone.",
    );
    ask(gettext("Delete %(title)s?"), [consequence], gettext("Delete for everyone"), () =>
      api.delete(`/chats/${chat.id}`).then(goHome),
    );
  }

  function block() {
    const consequence = gettext(
      "Neither of you can write here, and they cannot add you to channels or groups. You can undo this.",
    );
    ask(gettext("Block %(title)s?"), [consequence], gettext("Block"), () =>
      api.put(blockPath()).then(refreshChat),
    );
  }

  const unarchive = () => attempt(() => changeChat({ archived: false }));
  const unblock = () => attempt(() => api.delete(blockPath()).then(refreshChat));

  function showExits() {
    const { peer, archived } = chat;
    redraw(
      part("exits"),
      hasMembers && button("logout", gettext("Leave"), leave),
      iManage() &&
        (archived
          ? button("archive", gettext("Unarchive"), unarchive)
          : button("archive", gettext("Archive"), archive)),
      iOwn() && button("trash", gettext("Delete"), erase, "danger"),
      peer &&
        (peer.blocked
          ? button("ban", gettext("Unblock"), unblock)
          : button("ban", gettext("Block"), block, "danger")),
    );
  }

  return showExits;
}
