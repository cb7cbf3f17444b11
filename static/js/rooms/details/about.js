import { kindBadge, presenceOf } from "../../chat/identity.js";
import { formDialog } from "../../dialog.js";
import { el, icon } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { showLevel } from "../../notifications/level.js";
import { formatTime } from "../../time.js";
import { channelValues, privacyField, titleField, topicField } from "../channel-form.js";
import { button, largeSymbol, twoLines } from "../parts.js";
import { twinCheck } from "../twins.js";
import { redraw } from "./context.js";
/** @import { Details } from "./context.js" */

/** @param {Chat} chat */
function kindOf({ kind, peer, private: isPrivate }) {
  if (peer) return peer.is_deleted ? "" : `@${peer.username} · ${presenceOf(peer)}`;
  if (kind === "channel") return isPrivate ? gettext("Private channel") : gettext("Public channel");
  return kind === "group" ? gettext("Group") : gettext("Only you can see this chat");
}

/** @param {Details} details */
function edit(details) {
  const { isChannel, iOwn } = details;
  const before = { ...details.chat };
  const goesAhead = twinCheck(gettext("Use it anyway"), before.id);
  formDialog({
    title: isChannel ? gettext("Edit the channel") : gettext("Edit the group"),
    body: [
      isChannel && titleField(before.title),
      topicField(before.topic),
      isChannel && iOwn && privacyField(before.private),
    ],
    submitLabel: gettext("Save"),
    async onSubmit(data) {
      // Only what was changed, so as not to undo what another admin did meanwhile.
      const changes = channelValues(data);
      for (const name of /** @type {const} */ (["title", "topic", "private"]))
        if (changes[name] === before[name]) delete changes[name];
      if (!changes.title || (await goesAhead({ title: changes.title })))
        await details.change(changes);
    },
  });
}

/** @param {Details} details */
function topic(details) {
  const { topic: text } = details.chat;
  const words = el(
    "p",
    { class: text ? "" : "muted", dir: "auto" },
    text || gettext("No topic yet."),
  );
  return el(
    "div",
    { class: "row top" },
    el("div", { class: "grow" }, el("h3", {}, gettext("Topic")), words),
    details.iManage && button("pencil", gettext("Edit"), () => edit(details), "small"),
  );
}

/** @param {string} zone */
function localTime(zone) {
  const time = interpolate(gettext("%(time)s local time"), { time: formatTime(Date.now(), zone) });
  return el("p", { class: "row" }, icon("globe"), `${time} (${zone.replaceAll("_", " ")})`);
}

/** @param {Details} details */
function mute(details) {
  const box = el("input", { type: "checkbox", checked: details.chat.muted });
  box.addEventListener("change", () =>
    details.attempt(() =>
      details.change({ muted: box.checked }).catch((error) => {
        box.checked = !box.checked;
        throw error;
      }),
    ),
  );
  const hint = gettext("No notifications and no unread count. Mentions still show in the list.");
  const words = [gettext("Mute this chat"), el("br"), el("span", { class: "hint" }, hint)];
  return el("label", { class: "check" }, box, el("span", {}, words));
}

/** @param {Details} details */
export function showAbout(details) {
  const { chat } = details;
  redraw(
    details.part("heading"),
    largeSymbol(chat),
    twoLines(el("h2", {}, chat.title), kindOf(chat), chat.archived && gettext("Archived")),
    kindBadge(chat.peer),
  );
  redraw(
    details.part("about"),
    details.hasMembers && topic(details),
    chat.peer?.time_zone ? localTime(chat.peer.time_zone) : null,
    mute(details),
  );
  showLevel(details);
}
