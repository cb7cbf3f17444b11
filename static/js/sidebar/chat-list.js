// @ts-nocheck
import { chatSymbol } from "../chat/identity.js";
import { el, icon } from "../dom.js";
import { gettext, language } from "../i18n.js";
import { router } from "../router.js";
import { stored } from "../stored.js";
import { chats, chatUrl, needsReading } from "../stores/chats.js";
import { countBadges, spoken } from "./badges.js";
import { drawRow, showRows } from "./rows.js";

const SECTIONS = { saved: "saved", channel: "channels", direct: "people", group: "people" };
const collator = new Intl.Collator(language, { numeric: true });

const sectionOf = (chat) => (chat.archived ? "archived" : SECTIONS[chat.kind]);
const mark = (name, words) => [el("span", { class: "chat-mark" }, icon(name)), spoken(words)];

/** Channels stay where the hand expects them; people rise as they write; what is muted sinks. */
function inOrder(section, listed) {
  const byName =
    section === "people" ? () => 0 : (one, other) => collator.compare(one.title, other.title);
  return listed.sort((one, other) => one.muted - other.muted || byName(one, other));
}

function describe(chat) {
  const hasDraft = chatUrl(chat) !== location.pathname && stored.get(`draft:${chat.id}`) !== null;
  return {
    classes: `sidebar-link ${needsReading(chat) ? "unread" : ""} ${chat.muted || chat.archived ? "faint" : ""}`,
    content: [
      chatSymbol(chat, "small"),
      el("span", { class: "grow truncate" }, chat.title),
      chat.peer?.online && spoken(gettext("Online")),
      hasDraft && mark("pencil", gettext("Draft")),
      chat.muted && mark("bell-off", gettext("Muted")),
      countBadges(chat),
    ],
  };
}

export class ChatList {
  #box;

  constructor(box) {
    this.#box = box;
    chats.on("change", () => this.#show());
    stored.watch("draft:", () => this.#show());
    router.on("change", () => this.#followAddress());
    addEventListener("pagehide", () => stored.set("sidebar-scroll", box.scrollTop));
    this.#show();
    box.scrollTop = stored.get("sidebar-scroll") ?? 0;
  }

  /** Draws only the rows left and entered, so that a long list does not slow a switch. */
  #followAddress() {
    const left = this.#box.querySelector("[aria-current]");
    left?.removeAttribute("aria-current");
    this.#openLink?.setAttribute("aria-current", "page");
    for (const link of [left, this.#openLink]) {
      const chat = chats.get(Number(link?.dataset.chatId));
      if (chat) drawRow(link, describe(chat));
    }
    this.#openLink?.closest("details")?.setAttribute("open", "");
    requestAnimationFrame(() => this.#revealOpenChat());
  }

  get #openLink() {
    return this.#box.querySelector(`a[href="${CSS.escape(location.pathname)}"]`);
  }

  #show() {
    const { all } = chats;
    for (const list of this.#box.querySelectorAll("[data-section]")) {
      const { section } = list.dataset;
      showRows(
        list,
        inOrder(
          section,
          all.filter((chat) => sectionOf(chat) === section),
        ),
        describe,
      );
    }
    this.#openLink?.setAttribute("aria-current", "page");
  }

  // Not scrollIntoView, which would also move the place where the Tab key starts.
  #revealOpenChat() {
    if (!this.#openLink) return;
    const [row, box] = [this.#openLink, this.#box].map((element) =>
      element.getBoundingClientRect(),
    );
    if (row.top < box.top || row.bottom > box.bottom)
      this.#box.scrollTop += row.top - box.top - box.height / 2;
  }
}
