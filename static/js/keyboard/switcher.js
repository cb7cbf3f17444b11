import { api } from "../api.js";
import { currentChat } from "../chat/current.js";
import { chatSymbol } from "../chat/identity.js";
import { openDialog } from "../dialog.js";
import { icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { Combobox, personOption } from "../rooms/combobox.js";
import { matching } from "../rooms/matching.js";
import { openChat, openChatWith } from "../rooms/open.js";
import { countBadges } from "../sidebar/badges.js";
import { chats, needsReading } from "../sidebar/chats.js";

const CHATS_SHOWN = 12;
const OTHERS_SHOWN = 5;

function chatOption(chat) {
  const hint = chat.archived ? gettext("Archived") : chat.peer && `@${chat.peer.username}`;
  return {
    symbol: chatSymbol(chat, "small"),
    label: chat.title,
    hint,
    end: countBadges(chat),
    run: () => openChat(chat),
  };
}

/** With nothing typed: what is unread, then what is recent, and the open chat last. */
function ownChats(typed) {
  const urgency = (chat) =>
    chat.id === currentChat?.id || chat.archived
      ? -1
      : Number(needsReading(chat)) + Number(chat.mentions > 0);
  const byUrgency = chats.all.sort((one, other) => urgency(other) - urgency(one));
  return matching(byUrgency, typed, (chat) => [chat.title, chat.peer?.username])
    .slice(0, CHATS_SHOWN)
    .map(chatOption);
}

async function beyondOwnChats(typed) {
  if (!typed) return [];
  const [{ users }, { channels }] = await Promise.all([
    api.get("/users", { q: typed }),
    api.get("/channels", { q: typed }),
  ]);
  const listed = new Set([page.me.id, ...chats.all.map((chat) => chat.peer?.id)]);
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
      run: () => location.assign(`/search?${new URLSearchParams({ q: typed })}`),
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
