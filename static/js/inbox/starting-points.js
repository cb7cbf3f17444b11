// Under the inbox: where to go next, which for a newcomer is all that there is.
import { api, ignoreApiError } from "../api.js";
import { el, fill, find } from "../dom.js";
import { gettext } from "../i18n.js";
import { canOfferNotifications, notificationEvents } from "../notifications/state.js";
import { channelRow, largeSymbol, twoLines } from "../rooms/parts.js";
import { countBadges } from "../sidebar/badges.js";
import { showRows } from "../sidebar/rows.js";
import { chats, needsAttention } from "../stores/chats.js";
import { formatDateTime } from "../time.js";
import { toastError } from "../toast.js";

const CHATS_SHOWN = 6;
const CHANNELS_SHOWN = 4;

/** @param {Chat} chat */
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

/**
 * Returns a function to call whenever the view is shown.
 * @param {HTMLElement} root
 */
export function showStartingPoints(root) {
  function showChats() {
    const recent = chats.all
      .filter((chat) => !chat.archived)
      .sort((one, other) => Number(needsAttention(other)) - Number(needsAttention(one)));
    find(root, "#home-chats").hidden = !recent.length;
    showRows(find(root, "#home-chats ul"), recent.slice(0, CHATS_SHOWN), describe);
  }

  async function showChannels() {
    const { channels } = await api.get("/channels");
    const open = channels.filter((channel) => !channel.joined).slice(0, CHANNELS_SHOWN);
    find(root, "#home-channels").hidden = !open.length;
    fill(
      find(root, "#home-channels ul"),
      open.map((channel) => channelRow(channel, toastError)),
    );
  }

  const showOffer = () => (find(root, "#home-notifications").hidden = !canOfferNotifications());

  chats.on("change", () => root.isConnected && showChats());
  notificationEvents.on("change", showOffer);
  return () => {
    showChats();
    showOffer();
    showChannels().catch(ignoreApiError);
  };
}
