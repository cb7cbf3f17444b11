// Words for scheduled messages that did not go, or will not.
import { gettext, interpolate, ngettext } from "../i18n.js";
import { isAnswered } from "./conditions.js";
import { scheduled } from "./store.js";
/** @import { Exit } from "../rooms/details/consequences.js" */
/** @import { Entry } from "./store.js" */

/**
 * Empty if all is well.
 * @param {Entry[]} entries
 */
export function troubleWith(entries) {
  const unwanted = entries.filter((entry) => !isAnswered(entry));
  const failed = unwanted.filter(({ failure }) => failure).length;
  const count = unwanted.filter(({ warning }) => warning).length;
  if (failed) return interpolate(gettext("%(failed)s not sent"), { failed });
  return count ? interpolate(gettext("%(count)s cannot go"), { count }) : "";
}

/**
 * Other people's scheduled messages are theirs alone to know of, so those are not counted.
 * @param {Chat} chat
 * @param {Exit} exit
 */
export function exitWarning(chat, exit) {
  if (exit === "remove") return null;
  const count = scheduled.inChat(chat.id).filter(({ failure }) => !failure).length;
  const own = ngettext(
    "You have %(count)s scheduled message here. It will not be sent; its text stays under Scheduled.",
    "You have %(count)s scheduled messages here. They will not be sent; their text stays under Scheduled.",
    count,
  );
  const others = gettext("Anything that others have scheduled here will not be sent.");
  return [count && interpolate(own, { count }), ["archive", "delete"].includes(exit) && others]
    .filter(Boolean)
    .join(" ");
}
