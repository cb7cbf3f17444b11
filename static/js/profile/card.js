import { api } from "../api.js";
import { kindBadge } from "../chat/identity.js";
import { el, icon } from "../dom.js";
import { awayInWords, statusInWords } from "../hours/words.js";
import { gettext, interpolate } from "../i18n.js";
import { openPopover } from "../menu.js";
import { page } from "../page.js";
import { avatar, personName } from "../person.js";
import { openChatWith } from "../rooms/open.js";
import { dayOf, formatTime, knownZone } from "../time.js";
import { toastError } from "../toast.js";

/** @typedef {Schemas["ProfileCard"]} Card */

let turn = 0;

/** @param {string} iconName @param {string} text */
const fact = (iconName, text) => el("li", {}, icon(iconName), el("span", {}, text));

/** @param {string} zone */
function localTime(zone) {
  const now = Date.now();
  const [theirs, mine] = [dayOf(now, zone), dayOf(now)];
  const otherDay =
    theirs > mine
      ? gettext("%(time)s local time, a day ahead")
      : gettext("%(time)s local time, a day behind");
  const text = theirs === mine ? gettext("%(time)s local time") : otherDay;
  return interpolate(text, { time: formatTime(now, zone) });
}

/** @param {Card} person */
function facts(person) {
  const zone = knownZone(person.time_zone);
  if (person.is_deleted) return [fact("ban", gettext("This account has been deleted."))];
  if (!person.is_active) return [fact("ban", gettext("This account is deactivated."))];
  const [status, away] = [statusInWords(person.reach.status), awayInWords(person)];
  return [
    status && fact("smile", status),
    !person.is_bot && fact("user", person.online ? gettext("Online") : gettext("Away")),
    zone && fact("clock", localTime(zone)),
    away && fact("moon", away),
    person.bot_owner && fact("bot", interpolate(gettext("Run by %(name)s"), person.bot_owner)),
    person.blocked && fact("ban", gettext("You have blocked this person.")),
  ];
}

/** @param {Card} person */
function nextStep({ id, username, is_active: isActive }) {
  if (id === page.me.id)
    return el(
      "a",
      { class: "button", href: "/settings" },
      icon("pencil"),
      gettext("Edit your profile"),
    );
  const onclick = () => openChatWith([username]).catch(toastError);
  const attributes = { type: "button", class: "button primary", onclick };
  return isActive && el("button", attributes, icon("chat"), gettext("Send a direct message"));
}

/** @param {HTMLElement} anchor @param {number} id */
export async function showCard(anchor, id) {
  const ownTurn = ++turn;
  const person = await api.get(`/users/${id}/profile`);
  if (ownTurn !== turn || !anchor.isConnected) return;
  const names = el(
    "div",
    { class: "profile-names" },
    personName(person),
    !person.is_deleted && el("span", { class: "hint" }, `@${person.username}`),
    kindBadge(person),
  );
  const content = [
    el("div", { class: "row" }, avatar(person, "large"), names),
    el("ul", { class: "plain-list profile-facts" }, facts(person)),
    nextStep(person),
  ];
  const attributes = { role: "dialog", "aria-label": person.name, tabindex: "-1" };
  const card = openPopover(anchor, content, { class: "popover profile-card", ...attributes });
  card.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next instanceof Node && !card.contains(next) && card.matches(":popover-open"))
      card.hidePopover();
  });
  card.focus();
}
