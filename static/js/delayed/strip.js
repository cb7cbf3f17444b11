import { el, fill } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { excerpt, messageBody } from "../messages/body.js";
import { formatDateTime } from "../time.js";
import { followScheduled } from "./follow.js";

/** The user's own scheduled messages in the open chat, folded above the composer. */
export class Strip {
  #details;
  #entries = [];
  #list;

  constructor(details, chatId) {
    this.#details = details;
    details.addEventListener("toggle", () => this.#showList());
    followScheduled(chatId, (entries) => this.#show(entries));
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
    this.#list ??= new EntryList(this.#details.lastElementChild);
    this.#list.show(this.#entries);
  }
}
