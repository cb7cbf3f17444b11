import { find, iconButton } from "../dom.js";
import { gettext } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { sections } from "../stores/sections.js";
import { toastError } from "../toast.js";
import { isMovable, placeOf } from "./grouping.js";

/**
 * The button in a chat's header that makes it a favourite.
 * @param {import("../chat/features.js").OpenChat} open
 */
export function showStar({ chat, root, signal }) {
  const isFavourite = () => placeOf(chat) === "favourites";
  const toggle = () =>
    sections.place(chat.id, isFavourite() ? null : "favourites").catch(toastError);
  const star = iconButton("star", gettext("Favourite"), toggle, "star");

  function show() {
    star.hidden = !isMovable(chat);
    star.setAttribute("aria-pressed", String(isFavourite()));
  }

  sections.on("change", show, signal);
  chats.watch(chat, show, signal);
  show();
  find(root, ".search-here").before(star);
}
