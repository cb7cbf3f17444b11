import { fill } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { formatTime, timeZone } from "../time.js";
import { onChatEvent } from "../timeline/sync.js";
import { chatEvents, currentChat, refreshChat } from "./current.js";
import { chatSymbol } from "./identity.js";

const PRESENCE_EVERY_MS = 30_000;

function subtitle({ peer, topic }) {
  if (!peer) return topic;
  const presence = peer.online ? gettext("Online") : gettext("Away");
  const theirTime = formatTime(Date.now(), peer.time_zone || timeZone);
  if (theirTime === formatTime(Date.now())) return presence;
  return `${presence} · ${interpolate(gettext("%(time)s local time"), { time: theirTime })}`;
}

/** The chat's name, and its topic or the other person's presence. */
export class Header {
  #header;
  #title = currentChat.title;

  constructor(header) {
    this.#header = header;
    chatEvents.on("change", () => this.#show());
    live.on("stale", refreshChat);
    onChatEvent(["chat_changed"], refreshChat);
    onChatEvent(["left"], () => location.assign("/"));
    if (currentChat.peer) this.#watchPresence();
    this.#show();
  }

  #watchPresence() {
    setInterval(
      () => !document.hidden && live.state === "online" && refreshChat(),
      PRESENCE_EVERY_MS,
    );
    onChatEvent(
      ["typing", "read"],
      ({ user_id }) => user_id === currentChat.peer.id && !currentChat.peer.online && refreshChat(),
    );
  }

  #show() {
    const { title } = currentChat;
    const line = this.#header.querySelector(".chat-subtitle");
    line.textContent = line.title = subtitle(currentChat);
    for (const symbol of document.querySelectorAll(".chat-symbol"))
      fill(symbol, chatSymbol(currentChat));
    for (const name of document.querySelectorAll("[data-chat-title]")) name.textContent = title;
    if (title !== this.#title)
      document.title = document.title.replace(`${this.#title} · `, () => `${title} · `);
    this.#title = title;
  }
}
