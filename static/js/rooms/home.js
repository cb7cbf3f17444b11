// @ts-nocheck
// The home page: what is waiting, and where to go next.
import { api, ignoreApiError } from "../api.js";
import { el, fill, fromTemplate } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { canOfferNotifications, notificationEvents } from "../notifications/state.js";
import { page } from "../page.js";
import { countBadges } from "../sidebar/badges.js";
import { showRows } from "../sidebar/rows.js";
import { chats, needsReading, totalUnread } from "../stores/chats.js";
import { people } from "../stores/people.js";
import { formatDateTime } from "../time.js";
import { toastError } from "../toast.js";
import { channelRow, largeSymbol, twoLines } from "./parts.js";

const CHATS_SHOWN = 6;
const CHANNELS_SHOWN = 4;

const element = fromTemplate("home-view");
const byId = (id) => element.querySelector(`#${id}`);

function summary() {
  const count = totalUnread();
  if (count)
    return interpolate(
      ngettext(
        "%(count)s message is waiting for you.",
        "%(count)s messages are waiting for you.",
        count,
      ),
      { count: formatNumber(count) },
    );
  return chats.all.length
    ? gettext("You are all caught up.")
    : gettext("You are in no chat yet. Here is how to begin.");
}

function describe(chat) {
  const when = chat.last_at ? formatDateTime(chat.last_at) : gettext("No messages yet");
  return {
    classes: "recent-chat",
    content: [
      largeSymbol(chat),
      twoLines(el("strong", {}, chat.title), when, chat.topic),
      countBadges(chat),
    ],
  };
}

function showChats() {
  const recent = chats.all
    .filter((chat) => !chat.archived)
    .sort((one, other) => needsReading(other) - needsReading(one));
  byId("home-summary").textContent = summary();
  byId("home-chats").hidden = !recent.length;
  showRows(byId("home-chats").querySelector("ul"), recent.slice(0, CHATS_SHOWN), describe);
}

function showChannels({ channels }) {
  const open = channels.filter((channel) => !channel.joined).slice(0, CHANNELS_SHOWN);
  byId("home-channels").hidden = !open.length;
  fill(
    byId("home-channels").querySelector("ul"),
    open.map((channel) => channelRow(channel, toastError)),
  );
}

const showOffer = () => (byId("home-notifications").hidden = !canOfferNotifications());

function show() {
  element.querySelector("h1").textContent = interpolate(gettext("Hello, %(name)s"), page.me);
  showChats();
  showOffer();
  api.get("/channels").then(showChannels, ignoreApiError);
}

/** @returns {import("../router.js").View} */
export function homeView() {
  chats.on("change", () => element.isConnected && showChats());
  notificationEvents.on("change", showOffer);
  people.on("change", ({ id }) => id === page.me.id && show());
  return { element, title: gettext("Home"), show };
}
