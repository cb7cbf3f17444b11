import { api } from "../api.js";
import { kindBadge, chatSymbol } from "../chat/identity.js";
import { openDialog } from "../dialog.js";
import { icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { Combobox, personOption } from "../rooms/combobox.js";
import { matching } from "../rooms/matching.js";
import { openChat, openChatWith } from "../rooms/open.js";
import { navigate } from "../router.js";
import { countBadges } from "../sidebar/badges.js";
import { chats, chatUrl, needsReading } from "../stores/chats.js";

const CHATS_SHOWN = 12;
const OTHERS_SHOWN = 5;

/** @param {Chat} chat */
function chatOption(chat) {
  const hint = chat.archived ? gettext("Archived") : chat.peer && `@${chat.peer.username}`;
  return {
    symbol: chatSymbol(chat, "small"),
    label: chat.title,
    hint,
    end: [kindBadge(chat.peer), countBadges(chat)],
    run: () => openChat(chat),
  };
}

/**
 * With nothing typed: what is unread, then what is recent, and the open chat last.
 * @param {string} typed
 */
function ownChats(typed) {
  /** @param {Chat} chat */
  const urgency = (chat) =>
    chatUrl(chat) === location.pathname || chat.archived
      ? -1
      : Number(needsReading(chat)) + Number(chat.mentions > 0);
  const byUrgency = chats.all.sort((one, other) => urgency(other) - urgency(one));
  return matching(byUrgency, typed, (/** @type {Chat} */ chat) => [chat.title, chat.peer?.username])
    .slice(0, CHATS_SHOWN)
    .map(chatOption);
}

/** @param {string} typed */
async function beyondOwnChats(typed) {
  if (!typed) return [];
  const [{ users }, { channels }] = await Promise.all([
    api.get("/users", { q: typed }),
    api.get("/channels", { q: typed }),
  ]);
  const listed = new Set([page.me.id, ...chats.all.map((chat) => chat.peer?.id)]);
  /** @param {Schemas["PublicChannel"]} channel */
  const channelOption = (channel) => ({
    symbol: icon("hash"),
    label: channel.title,
    hint: gettext("Not joined"),
    run: () => openChat(channel),
  });
  const label = interpolate(gettext("Search messages for “%(words)s”"), { words: typed });
  return [
    ...users
      .filter(({ id }) => !listed.has(id))
      .slice(0, OTHERS_SHOWN)
      .map((person) => personOption(person, () => openChatWith([person.username]))),
    ...channels
      .filter(({ joined }) => !joined)
      .slice(0, OTHERS_SHOWN)
      .map(channelOption),
    {
      symbol: icon("search"),
      label,
      run: () => navigate(`/search?${new URLSearchParams({ q: typed })}`),
    },
  ];
}

export function openSwitcher() {
  const box = new Combobox({
    label: gettext("A chat, a person or words to find"),
    known: ownChats,
    fetched: beyondOwnChats,
  });
  const dialog = openDialog({ title: gettext("Jump to…"), body: [box.input, box.suggestions] });
  addEventListener("pagehide", () => dialog.close(), { once: true });
}
