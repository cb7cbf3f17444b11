import { api, ApiError } from "../../api.js";
import { confirmDialog, formDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { live } from "../../live.js";
import { page } from "../../page.js";
import { stored } from "../../stored.js";
import { newClientId, outbox } from "../../stores/outbox.js";
import { field } from "../field.js";
import { confirmScheduled, timeExample } from "../later.js";
import { fetchCustomer } from "./parts.js";
/** @import { Draft } from "../../stores/drafts.js" */
/** @import { Customer } from "./parts.js" */

/**
 * Sends an answer once, and not before its author knows what has happened since they began.
 * It never waits in the outbox: by the time it went, a colleague might have answered.
 */
export class Sending {
  #draft;
  #customer;
  #key;

  /** @param {Draft} draft @param {() => Customer} customer @param {AbortSignal} signal */
  constructor(draft, customer, signal) {
    this.#draft = draft;
    this.#customer = customer;
    this.#key = `vk-answer:${draft.chatId}:${draft.thread}`;
    draft.on("change", () => (draft.empty ? stored.remove(this.#key) : this.#beginning()), signal);
    // The event may get here although the reply does not.
    live.on(
      "message",
      ({ client_id, message }) =>
        message.author_id === page.me.id && this.#settle(client_id, message),
      signal,
    );
  }

  /** @param {string | null} [send_at] */
  async now(send_at = null, confirmed = false) {
    const draft = this.#draft;
    const { text, files } = draft.payload();
    const { peer_id } = this.#customer();
    const answer = { text, files, send_at, confirmed, ...this.#beginning() };
    try {
      const { message, delayed } = await api.post(
        `/chats/${draft.chatId}/vk/conversations/${peer_id}/answers`,
        answer,
      );
      this.#settle(answer.client_id, message ?? delayed);
      if (message) outbox.emit("sent", message);
      if (delayed) confirmScheduled(delayed.send_at);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.temporary && !this.#isOpen(answer.client_id)) return;
      if (error.code === "offline")
        error.message = gettext(
          "The server cannot be reached, and answers do not wait for it. Send this again later: it will not go twice.",
        );
      if (error.code !== "vk_check_first") throw error;
      if (await this.#insists(error.message)) await this.now(send_at, true);
    }
  }

  later() {
    const when = el("input", { name: "send_at", autocomplete: "off" });
    return formDialog({
      title: gettext("Send later"),
      submitLabel: gettext("Schedule"),
      body: field(gettext("When"), when, timeExample()),
      onSubmit: () => this.now(when.value.trim() || null),
    });
  }

  /** @param {string | null | undefined} clientId */
  #isOpen(clientId) {
    return Boolean(clientId) && stored.get(this.#key)?.client_id === clientId;
  }

  /**
   * After a lost reply the server has what it got first, and the draft may have changed since.
   * @param {string | null | undefined} clientId
   * @param {{text: string, files: {id: string}[]} | null | undefined} taken
   */
  #settle(clientId, taken) {
    if (!taken || !this.#isOpen(clientId)) return;
    const { text, files } = this.#draft.payload();
    if (taken.text === text && taken.files.map(({ id }) => id).join() === files.join())
      return this.#draft.clear();
    stored.remove(this.#key);
    this.#draft.showError(
      "send_at" in taken
        ? gettext("An earlier version of this answer is scheduled already.")
        : gettext("An earlier version of this answer has already gone out."),
    );
  }

  /** It is kept with the draft, so a reload neither forgets a collision nor sends twice. */
  #beginning() {
    /** @type {{seen: number, client_id: string}} */
    const begun = stored.get(this.#key) ?? {
      seen: this.#customer().last_seq,
      client_id: newClientId(),
    };
    stored.set(this.#key, begun);
    return begun;
  }

  /** @param {string} warnings One on each line. */
  async #insists(warnings) {
    const latest = await fetchCustomer(this.#draft.chatId, { peer_id: this.#customer().peer_id });
    const asked = confirmDialog({
      title: gettext("Before this goes to VK"),
      text: warnings.split("\n").map((line) => el("span", { class: "warning-line" }, line)),
      confirmLabel: gettext("Send anyway"),
      danger: true,
    });
    // A second Ctrl+Enter must not wave the warning away.
    [...document.querySelectorAll("dialog[open] .dialog-footer [data-close]")]
      .findLast((button) => button instanceof HTMLElement)
      ?.focus();
    if (!(await asked)) return false;
    stored.set(this.#key, { ...this.#beginning(), seen: latest?.last_seq });
    return true;
  }
}
