// Lists of messages in a chat's panel.
import { api, ApiError, messageOf } from "../api.js";
import { coalesce } from "../coalesce.js";
import { delegate, el, emptyState, fill, icon } from "../dom.js";
import { formatNumber, gettext, interpolate } from "../i18n.js";
import { live } from "../live.js";
import { messageCard } from "../messages/body.js";
import { threadLink } from "../messages/footer.js";
import { untilExpiry } from "../stores/lifetime.js";
/** @import { Conversation } from "../stores/conversations.js" */
/** @import { Panel } from "./panel.js" */

const PAUSE_MS = 300;

/** @param {Message[]} messages */
const cards = (messages) => messages.map((message) => messageCard(message));

/** @param {unknown} error */
const explain = (error) =>
  error instanceof ApiError && error.status === 404
    ? emptyState("hourglass", gettext("Gone"), gettext("The original message is gone."))
    : el("p", { class: "alert error" }, messageOf(error));

/**
 * Shows what `load` gives, and again after each change or new message that `concerns` it.
 * @param {Panel} panel
 * @param {Conversation} conversation
 * @param {() => Promise<Content>} load
 * @param {(message: Message) => unknown} [concerns]
 */
function showList(panel, { chat, history }, load, concerns) {
  const { signal } = panel;
  const body = el("div", { class: "panel-body", tabindex: 0 }, el("span", { class: "spinner" }));
  const refresh = coalesce(async () => fill(body, await load().catch(explain)), PAUSE_MS);
  let { firstSeq } = history;
  const followPruning = () => {
    if (history.firstSeq !== firstSeq) refresh();
    firstSeq = history.firstSeq;
  };
  live.on("stale", refresh, signal);
  live.onChat(chat.id, ["message_changed"], refresh, signal);
  live.onChat(chat.id, ["message"], ({ message }) => concerns?.(message) && refresh(), signal);
  history.on("change", followPruning, signal);
  delegate("click", "a.message-time", () => panel.coversChat && panel.end(), body);
  panel.element.append(body);
  refresh();
  return refresh;
}

/** @param {Panel} panel @param {Conversation} conversation */
export function listPins(panel, conversation) {
  panel.title = gettext("Pinned messages");
  const advice = gettext("Pin a message from its menu to keep it at hand for everyone here.");
  showList(panel, conversation, async () => {
    const { messages } = await api.get(`/chats/${conversation.chat.id}/pins`);
    const toKept = { type: "button", class: "button small", "data-action": "kept" };
    return [
      el("div", {}, el("button", toKept, icon("anchor"), gettext("Kept messages"))),
      messages.length ? cards(messages) : emptyState("pin", gettext("Nothing is pinned"), advice),
    ];
  });
}

/** @param {Panel} panel @param {Conversation} conversation */
export function listKept(panel, conversation) {
  panel.title = gettext("Kept messages");
  const { id } = conversation.chat;
  const advice = gettext("Keep a message from its menu, and it stays when the rest is pruned.");
  let timer = 0;
  const refresh = showList(panel, conversation, async () => {
    const [{ messages, expires_at }, rule] = await Promise.all([
      api.get(`/chats/${id}/kept`),
      api.get(`/chats/${id}/retention`),
    ]);
    clearTimeout(timer);
    if (expires_at && !panel.signal.aborted)
      timer = setTimeout(refresh, untilExpiry(Date.parse(expires_at)));
    if (!messages.length) return emptyState("anchor", gettext("Nothing is kept"), advice);
    const room = interpolate(gettext("%(count)s of at most %(limit)s."), {
      count: formatNumber(messages.length),
      limit: formatNumber(rule.max_kept),
    });
    return [el("p", { class: "hint" }, room, " ", rule.of_kept), cards(messages)];
  });
  panel.signal.addEventListener("abort", () => clearTimeout(timer));
}

/** @param {Panel} panel @param {Conversation} conversation @param {number} seq */
export function listQuotes(panel, conversation, seq) {
  panel.title = gettext("Replies");
  const { id } = conversation.chat;
  async function load() {
    const [original, { messages }] = await Promise.all([
      api.get(`/chats/${id}/messages/${seq}`),
      api.get(`/chats/${id}/messages/${seq}/replies`),
    ]);
    return [messageCard(original), el("hr"), cards(messages)];
  }
  showList(panel, conversation, load, ({ reply_to }) => reply_to?.seq === seq);
}

/**
 * This is also the way to a thread whose root has been pruned.
 * @param {Panel} panel
 * @param {Conversation} conversation
 */
export function listThreads(panel, conversation) {
  panel.title = gettext("Threads");
  const { id } = conversation.chat;
  const advice = gettext(
    "Answer a message in a thread to keep that discussion apart from the rest.",
  );
  let pages = 1;
  const showMore = () => {
    pages += 1;
    refresh();
  };
  /** @returns {Promise<Content>} */
  async function load() {
    let page = await api.get(`/chats/${id}/threads`);
    const { threads } = page;
    for (let read = 1; read < pages && page.before; read++) {
      page = await api.get(`/chats/${id}/threads`, { before: page.before });
      threads.push(...page.threads);
    }
    if (!threads.length) return emptyState("thread", gettext("No threads yet"), advice);
    const gone = gettext("The message that began this thread is no longer kept.");
    return [
      threads.map(({ thread, root, summary }) =>
        el(
          "div",
          { class: "stack tight" },
          root ? messageCard(root) : el("p", { class: "tombstone" }, gone),
          threadLink(id, thread, summary),
        ),
      ),
      page.before &&
        el("button", { type: "button", class: "button", onclick: showMore }, gettext("Show more")),
    ];
  }
  const refresh = showList(panel, conversation, load, ({ thread }) => thread);
}
