// The menus of a chat's row and of a section's heading.
import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { openMenu } from "../menu.js";
import { chatUrl } from "../stores/chats.js";
import { afterStep, sections } from "../stores/sections.js";
import { toastError } from "../toast.js";
import { isMovable, placeOf, usualSection } from "./grouping.js";
import { shownNeighbours, shownSections, stepChat, stepSection } from "./moves.js";
/** @import { Section } from "../stores/sections.js" */

const LONGEST_NAME = 60;

/** @param {string} title @param {string} value @param {(name: string) => Promise<void>} save */
function askName(title, value, save) {
  const field = el("input", {
    value,
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
  });
  formDialog({
    title,
    body: el("label", { class: "field" }, el("span", {}, gettext("Name of the section")), field),
    submitLabel: gettext("Save"),
    onSubmit: () => save(field.value),
  });
  field.select();
}

/** @param {number} [chatId] */
const newSection = (chatId) => ({
  label: gettext("New section…"),
  icon: "plus",
  run: () => askName(gettext("New section"), "", (name) => sections.add(name, chatId)),
});

/** @template Id @param {Id[]} ids @param {Id} id @param {(step: number) => unknown} move */
function steps(ids, id, move) {
  const up = { label: gettext("Move up"), icon: "arrow-up", run: () => move(-1) };
  const down = { label: gettext("Move down"), icon: "arrow-down", run: () => move(1) };
  return [afterStep(ids, id, -1) !== undefined && up, afterStep(ids, id, 1) !== undefined && down];
}

/** @param {Chat} chat */
function destinations(chat) {
  const open = sections.all.filter(
    ({ id, kind }) =>
      id !== placeOf(chat) && ["favourites", "own", usualSection(chat)].includes(kind),
  );
  return open.map(({ id, kind, name }) => ({
    label: name,
    icon: kind === "favourites" ? "star" : "arrow-right",
    run: () => sections.place(chat.id, id).catch(toastError),
  }));
}

/** @param {Element} anchor @param {Chat} chat */
export function openChatMenu(anchor, chat) {
  const mute = () => api.patch(`/chats/${chat.id}`, { muted: !chat.muted }).catch(toastError);
  const moves = [
    { heading: gettext("Move to") },
    ...destinations(chat),
    newSection(chat.id),
    /** @type {const} */ ("-"),
    ...steps(shownNeighbours(chat), chat.id, (step) => stepChat(chat, step)),
  ];
  openMenu(anchor, [
    ...(isMovable(chat) ? moves : []),
    chat.muted
      ? { label: gettext("Unmute"), icon: "bell", run: mute }
      : { label: gettext("Mute"), icon: "bell-off", run: mute },
    { label: gettext("Open in a new tab"), icon: "external", run: () => open(chatUrl(chat)) },
  ]);
}

/** @param {Section} section */
function confirmDeleting(section) {
  formDialog({
    title: interpolate(gettext("Delete the section %(name)s?"), section),
    body: el("p", {}, gettext("Its chats go back under Channels and Direct messages.")),
    submitLabel: gettext("Delete"),
    danger: true,
    onSubmit: () => sections.remove(section.id),
  });
}

/** @param {Element} anchor @param {Section} section */
export function openSectionMenu(anchor, section) {
  const { id, kind, name } = section;
  const rename = () =>
    askName(gettext("Rename the section"), name, (typed) => sections.change(id, { name: typed }));
  const remove = () => confirmDeleting(section);
  openMenu(anchor, [
    ...steps(shownSections(), id, (step) => stepSection(section, step)),
    newSection(),
    kind === "own" && { label: gettext("Rename…"), icon: "pencil", run: rename },
    kind === "own" && { label: gettext("Delete…"), icon: "trash", danger: true, run: remove },
  ]);
}
