// @ts-nocheck
import { formDialog } from "../../dialog.js";
import { el, icon } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { formatTime } from "../../time.js";
import { channelValues, privacyField, titleField, topicField } from "../channel-form.js";
import { button, largeSymbol, twoLines } from "../parts.js";
import { redraw } from "./context.js";

export function aboutPart({
  chat,
  part,
  attempt,
  changeChat,
  hasMembers,
  iManage,
  iOwn,
  isChannel,
}) {
  function kindOf({ kind, peer, private: isPrivate }) {
    if (peer) return `@${peer.username} · ${peer.online ? gettext("Online") : gettext("Away")}`;
    if (isChannel) return isPrivate ? gettext("Private channel") : gettext("Public channel");
    return { group: gettext("Group"), saved: gettext("Only you can see this chat") }[kind];
  }

  function edit() {
    const before = { ...chat };
    formDialog({
      title: isChannel ? gettext("Edit the channel") : gettext("Edit the group"),
      body: [
        isChannel && titleField(before.title),
        topicField(before.topic),
        isChannel && iOwn() && privacyField(before.private),
      ],
      submitLabel: gettext("Save"),
      // Only what was changed, so as not to undo what another admin did meanwhile.
      onSubmit: (data) =>
        changeChat(
          Object.fromEntries(
            Object.entries(channelValues(data)).filter(([name, value]) => value !== before[name]),
          ),
        ),
    });
  }

  function topic() {
    const text = el(
      "p",
      { class: chat.topic ? "" : "muted", dir: "auto" },
      chat.topic || gettext("No topic yet."),
    );
    return el(
      "div",
      { class: "row top" },
      el("div", { class: "grow" }, el("h3", {}, gettext("Topic")), text),
      iManage() && button("pencil", gettext("Edit"), edit, "small"),
    );
  }

  function localTime(zone) {
    const time = interpolate(gettext("%(time)s local time"), {
      time: formatTime(Date.now(), zone),
    });
    return el("p", { class: "row" }, icon("globe"), `${time} (${zone.replaceAll("_", " ")})`);
  }

  function mute() {
    const save = ({ target }) =>
      attempt(() =>
        changeChat({ muted: target.checked }).catch((error) => {
          target.checked = !target.checked;
          throw error;
        }),
      );
    const words = el(
      "span",
      {},
      gettext("Mute this chat"),
      el("br"),
      el(
        "span",
        { class: "hint" },
        gettext("No notifications and no unread count. Mentions still show in the list."),
      ),
    );
    return el(
      "label",
      { class: "check" },
      el("input", { type: "checkbox", checked: chat.muted, onchange: save }),
      words,
    );
  }

  function showAbout() {
    const { title, archived, peer } = chat;
    redraw(
      part("heading"),
      largeSymbol(chat),
      twoLines(el("h2", {}, title), kindOf(chat), archived && gettext("Archived")),
    );
    redraw(
      part("about"),
      hasMembers && topic(),
      peer?.time_zone ? localTime(peer.time_zone) : null,
      mute(),
    );
  }

  return showAbout;
}
