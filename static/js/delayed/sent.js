import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { el, fill, find } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { boxedBody } from "../messages/body.js";
import { permalink } from "../messages/links.js";
import { formatDateTime, formatFull } from "../time.js";
import { chatLink } from "./row.js";
import { scheduled } from "./store.js";

/** @typedef {Schemas["SentDelayed"]} Sent */

const FIRST_SHOWN = 50;
const MOST_SHOWN = 1000;

/** @param {Sent} sent */
function sentRow({ chat_id, sent_at, message }) {
  const time = el(
    message ? "a" : "span",
    { href: message && permalink(message), title: formatFull(sent_at) },
    formatDateTime(sent_at),
  );
  const gone = gettext("This message is no longer in a history that you can read.");
  const heading = el("div", { class: "scheduled-heading" }, time, chatLink(chat_id));
  const body = message ? boxedBody(message) : el("p", { class: "muted" }, gone);
  return el("li", { class: "scheduled" }, el("div", { class: "grow" }, heading, body));
}

/** The scheduled messages that have gone out, newest first. */
export class SentList {
  #section;
  #fits;
  #limit = FIRST_SHOWN;
  /** @type {Schemas["SentList"]} */
  #reply = { sent: [], more: false };
  /** While another view shows, it waits until its own is back. */
  reread = coalesce(() => this.#section.isConnected && this.#read().catch(ignoreApiError), 200);

  /** @param {HTMLElement} section @param {(sent: Sent) => boolean} fits */
  constructor(section, fits) {
    this.#section = section;
    this.#fits = fits;
    find(section, "button").addEventListener("click", () => {
      this.#limit = Math.min(MOST_SHOWN, this.#limit * 2);
      this.reread();
    });
    scheduled.on("change", this.reread);
    for (const type of /** @type {const} */ (["message_changed", "trimmed", "joined", "left"]))
      live.on(type, ({ chat_id }) => {
        if (this.#reply.sent.some((sent) => sent.chat_id === chat_id)) this.reread();
      });
  }

  show() {
    const rows = this.#reply.sent.filter(this.#fits).map(sentRow);
    const hasMore = this.#reply.more && this.#limit < MOST_SHOWN;
    this.#section.hidden = !rows.length && !hasMore;
    fill(find(this.#section, "ul"), rows).hidden = !rows.length;
    find(this.#section, ":scope > div > button").hidden = !hasMore;
  }

  async #read() {
    this.#reply = await api.get("/delayed/sent", { limit: this.#limit });
    this.show();
  }
}
