import { api } from "../../api.js";
import { el, emptyState, fill, findAll, icon, iconButton } from "../../dom.js";
import { formatNumber, gettext, pgettext } from "../../i18n.js";
import { moveFocus, openMenu } from "../../menu.js";
import { page } from "../../page.js";
import { chatUrl } from "../../stores/chats.js";
import { toastError } from "../../toast.js";
import { deskUrl } from "../links.js";
import { followDesk, problemBox } from "./parts.js";
import { queueRow } from "./queue-row.js";
import { update } from "./update.js";

const PAGE = 50;
const LONGEST = 1000;

const LISTS = {
  waiting: { label: pgettext("desk", "Waiting"), empty: gettext("Nobody is waiting") },
  mine: { label: pgettext("desk", "Mine"), empty: gettext("Nothing is assigned to you") },
  answered: { label: pgettext("desk", "Answered"), empty: gettext("Nothing is answered yet") },
  closed: { label: pgettext("desk", "Closed"), empty: gettext("Nothing is closed yet") },
};
const STOPPAGES = {
  paused: gettext(
    "The link to VK is paused. No messages arrive, and answers wait, until an administrator resumes it.",
  ),
  no_pipeline: gettext(
    "The VK pipeline is not running. No messages arrive, and answers wait, until an administrator starts it.",
  ),
};
/** @typedef {keyof typeof LISTS} List */
const NAMES = /** @type {List[]} */ (Object.keys(LISTS));

/** The four lists of conversations, under the desk's own header. */
export class Queue {
  #chat;
  #tabs = el("nav", { class: "tabs", "aria-label": gettext("Queue") });
  #stopped = el("div", { class: "alert warning", role: "status", hidden: true });
  #rows = el("ul", { class: "plain-list" });
  #end = el("div", { class: "queue-end" });
  #refresh;
  /** @type {List} */
  #list = "waiting";
  /** @type {number | null} */
  #peerId = null;
  #offset = 0;
  #limit = PAGE;
  /** @type {Schemas["VkQueue"] | null} */
  #loaded = null;

  /** @param {Chat} chat @param {string} title @param {AbortSignal} signal */
  constructor(chat, title, signal) {
    const problem = problemBox();
    const drawer = { "data-action": "open-sidebar", "aria-label": gettext("Show chats") };
    this.#chat = chat;
    this.element = el(
      "section",
      { class: "queue", "aria-label": gettext("Queue") },
      el(
        "header",
        { class: "chat-header" },
        el("button", { type: "button", class: "icon-button phone-only", ...drawer }, icon("menu")),
        el("h1", { class: "grow truncate" }, title),
        iconButton("more", gettext("About this desk"), (event) => this.#menu(event.currentTarget)),
      ),
      this.#tabs,
      problem,
      this.#stopped,
      el("div", { class: "queue-scroll" }, this.#rows, this.#end),
    );
    this.#rows.addEventListener("keydown", (event) =>
      moveFocus(event, findAll(this.#rows, "a"), { ArrowDown: 1, ArrowUp: -1 }),
    );
    this.#refresh = followDesk(chat.id, () => this.#load(), problem, signal);
  }

  /** @param {string | null} name @param {number | null} peerId */
  show(name, peerId) {
    const list = NAMES.find((one) => one === name) ?? "waiting";
    this.#peerId = peerId;
    if (list !== this.#list) {
      [this.#list, this.#offset, this.#limit] = [list, 0, PAGE];
      this.#rows.replaceChildren();
      this.#end.replaceChildren();
      this.#loaded = null;
      this.#refresh();
    }
    this.#draw();
  }

  /** @param {number | null} peerId */
  address(peerId, list = this.#list) {
    const query = new URLSearchParams({ list, ...(peerId !== null && { peer: String(peerId) }) });
    return `${deskUrl(this.#chat.id)}?${query}`;
  }

  focus() {
    (findAll(this.#rows, "a")[0] ?? findAll(this.#tabs, "[aria-current]")[0])?.focus();
  }

  async #load() {
    const list = this.#list;
    const which = list === "mine" ? { mine: true } : { state: list };
    const query = { ...which, offset: this.#offset, limit: this.#limit };
    const loaded = await api.get(`/chats/${this.#chat.id}/vk/conversations`, query);
    if (list !== this.#list) return;
    this.#loaded = loaded;
    const stoppage = loaded.stopped ? STOPPAGES[loaded.stopped] : "";
    if (this.#stopped.textContent !== stoppage) fill(this.#stopped, icon("alert"), stoppage);
    this.#stopped.hidden = !stoppage;
    this.#draw();
  }

  #draw() {
    const { conversations, has_more, waiting, waiting_for_me } = this.#loaded ?? {};
    /** @type {Partial<Record<List, number>>} */
    const counts = { waiting, mine: waiting_for_me };
    const tabs = NAMES.map((list) => this.#tab(list, counts[list]));
    update(this.#tabs, tabs);
    if (!conversations) return;
    const names = conversations.map(({ name }) => name);
    update(
      this.#rows,
      conversations.map((one) =>
        queueRow(one, this.address(one.peer_id), {
          isOpen: one.peer_id === this.#peerId,
          hasNamesake: names.indexOf(one.name) !== names.lastIndexOf(one.name),
        }),
      ),
    );
    const advice = gettext("Customers who write to the community on VK appear here.");
    const more = el(
      "button",
      { type: "button", class: "button small", onclick: () => this.#showMore() },
      gettext("Show more"),
    );
    const nothing = !conversations.length && emptyState("check", LISTS[this.#list].empty, advice);
    update(this.#end, has_more ? [more] : nothing ? [nothing] : []);
  }

  #showMore() {
    if (this.#limit < LONGEST) this.#limit += PAGE;
    else this.#offset += PAGE;
    this.#refresh();
  }

  /** @param {List} list @param {number} [count] */
  #tab(list, count) {
    return el(
      "a",
      {
        href: this.address(this.#peerId, list),
        "data-key": list,
        "aria-current": list === this.#list ? "page" : null,
      },
      LISTS[list].label,
      count ? [" ", el("span", { class: "badge count" }, formatNumber(count))] : null,
    );
  }

  /** @param {HTMLElement} anchor */
  #menu(anchor) {
    const chat = this.#chat;
    const manages = page.me.is_staff || chat.role !== "member";
    openMenu(anchor, [
      {
        label: gettext("Response times"),
        icon: "clock",
        run: async () => (await import("./chart.js")).showResponseTimes(chat).catch(toastError),
      },
      manages && {
        label: gettext("Hours and deadline"),
        icon: "settings",
        run: async () => (await import("./settings.js")).changeSettings(chat).catch(toastError),
      },
      { label: gettext("Open the channel"), icon: "hash", href: chatUrl(chat) },
    ]);
  }
}
