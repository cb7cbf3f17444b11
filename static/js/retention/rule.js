// @ts-nocheck
import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";

const PAUSE_MS = 500;

// So that the header of a chat visited before is whole at once.
const lastKnown = new Map();

/** An open chat's rule. Emits `change` with the reply of GET /chats/ID/retention. */
export class Rule extends Emitter {
  refresh = coalesce(() => this.load().catch(ignoreApiError), PAUSE_MS);

  constructor(chat) {
    super();
    this.chat = chat;
  }

  async load() {
    const rule = await api.get(`/chats/${this.chat.id}/retention`);
    lastKnown.set(this.chat.id, rule);
    this.emit("change", rule);
    return rule;
  }

  follow(signal) {
    const { id } = this.chat;
    live.on("stale", this.refresh, signal);
    live.onChat(id, ["retention_changed", "chat_changed", "trimmed"], this.refresh, signal);
    live.onChat(
      id,
      ["message"],
      ({ message }) => message.code?.startsWith("retention_") && this.refresh(),
      signal,
    );
    if (lastKnown.has(id)) this.emit("change", lastKnown.get(id));
    if (live.state === "online") this.refresh();
  }
}
