// @ts-nocheck
import { el, fill } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { messageBody } from "../messages/body.js";
import { excerpt } from "../messages/excerpt.js";
import { formatDateTime } from "../time.js";
import { followScheduled } from "./follow.js";

/** The user's own scheduled messages in a chat or a thread, folded above the composer. */
export class Strip {
  #details;
  #chat;
  #entries = [];
  #list;

  constructor(details, chat, thread, signal) {
    this.#chat = chat;
    this.#details = details;
    details.addEventListener("toggle", () => this.#showList());
    const here = (entry) => !thread || entry.thread === thread;
    followScheduled(chat.id, (entries) => this.#show(entries.filter(here)), signal);
  }

  #show(entries) {
    this.#entries = entries;
    const count = entries.length;
    const failed = entries.filter(({ status }) => status === "failed").length;
    const next = entries.find(({ status }) => status === "pending");
    const about = next?.extra.reminder
      ? next.author_name
      : next && excerpt({ ...next, text: messageBody({ html: next.html }).textContent.trim() });
    this.#details.hidden = !count;
    fill(
      this.#details.querySelector("summary .grow"),
      el(
        "strong",
        {},
        interpolate(
          ngettext("%(count)s scheduled message", "%(count)s scheduled messages", count),
          { count },
        ),
      ),
      failed > 0 && [
        " · ",
        el(
          "span",
          { class: "danger-text" },
          interpolate(gettext("%(failed)s not sent"), { failed }),
        ),
      ],
      next ? ` · ${formatDateTime(next.send_at)} · ${about}` : null,
    );
    return this.#showList();
  }

  async #showList() {
    if (!this.#details.open) return;
    const { EntryList } = await import("./list.js");
    this.#list ??= new EntryList(this.#details.lastElementChild, this.#chat);
    this.#list.show(this.#entries);
  }
}
