import { api, ApiError } from "../api.js";
import { currentChat } from "../chat/current.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { stored } from "../stored.js";
import { toast } from "../toast.js";
import { draft, Draft } from "./draft.js";

const RETRY_MS = 3000;

const keyOf = (clientId) => `outbox:${clientId}`;
// randomUUID needs HTTPS.
const newClientId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/**
 * Messages on their way, kept across reloads and sent in order from whichever page is open.
 * Sending again is always safe: the server drops a repeated `client_id`. Emits `change`, and `sent`
 * with the message.
 */
class Outbox extends Emitter {
  #flush = coalesce(() => this.#sendAll());
  #retry = null;

  start() {
    live.on("stale", this.#flush);
    live.on(
      "message",
      ({ client_id, message }) => message.author_id === page.me.id && this.#remove(client_id),
    );
    addEventListener("storage", () => this.emit("change"));
    this.#flush();
  }

  add(chatId, content) {
    const queuedAt = Math.max(Date.now(), ...this.#entries().map((entry) => entry.queued_at + 1));
    this.#store({ ...content, chat_id: chatId, client_id: newClientId(), queued_at: queuedAt });
    this.#flush();
  }

  /** A chat's entries, shaped like messages that have no seq yet. */
  waitingIn(chatId) {
    const author = {
      author_id: page.me.id,
      author_name: page.me.name,
      author_avatar: page.me.avatar,
    };
    return this.#entries()
      .filter((entry) => entry.chat_id === chatId)
      .map((entry) => ({
        ...entry,
        ...author,
        kind: "text",
        reply_to: null,
        sent_at: new Date(entry.queued_at).toISOString(),
      }));
  }

  /** Returns an entry to its chat's composer; false if it has left the outbox meanwhile. */
  takeBack(clientId) {
    const entry = stored.get(keyOf(clientId));
    if (!entry) return false;
    (entry.chat_id === currentChat?.id ? draft : new Draft(entry.chat_id)).restore(entry);
    this.#remove(clientId);
    return true;
  }

  #entries() {
    return stored.under("outbox:").sort((a, b) => a.queued_at - b.queued_at);
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    const stuckChats = new Set();
    for (const entry of this.#entries()) {
      if (stuckChats.has(entry.chat_id) || !stored.get(keyOf(entry.client_id))) continue;
      if (!(await this.#send(entry))) stuckChats.add(entry.chat_id);
    }
    if (stuckChats.size) this.#retry = setTimeout(this.#flush, RETRY_MS);
  }

  /** False if the entry has to wait. */
  async #send(entry) {
    const { chat_id, client_id, text, reply_to, files } = entry;
    try {
      this.emit(
        "sent",
        await api.post(`/chats/${chat_id}/messages`, {
          text,
          client_id,
          reply_to,
          files: files.map((file) => file.id),
        }),
      );
      this.#remove(client_id);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.temporary || error.status === 401) {
        if (stored.get(keyOf(client_id))) this.#store({ ...entry, problem: error.message });
        return false;
      }
      if (this.takeBack(client_id)) this.#explain(chat_id, error.message);
    }
    return true;
  }

  #explain(chatId, reason) {
    if (chatId === currentChat?.id) draft.showError(reason);
    else
      toast(
        interpolate(
          gettext("A message to another chat was not sent and is a draft there again: %(reason)s"),
          { reason },
        ),
        "error",
      );
  }

  #store(entry) {
    stored.set(keyOf(entry.client_id), entry);
    this.emit("change");
  }

  #remove(clientId) {
    stored.remove(keyOf(clientId));
    this.emit("change");
  }
}

export const outbox = new Outbox();
