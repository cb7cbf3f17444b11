// The buttons and selects of a bot's message. integrations/slack/layout.py has their stored form.
import { api } from "../api.js";
import { confirmDialog } from "../dialog.js";
import { el, fill, findAll, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { toastError } from "../toast.js";
import { chooser } from "./choosers.js";

/**
 * @typedef {{label: string, value: string, chosen?: boolean}} Option
 * @typedef {object} Control
 * @property {string} type
 * @property {string} [label]
 * @property {string} [style]
 * @property {string} [url]
 * @property {string} [question]
 * @property {Option[]} [options]
 * @typedef {{version: number, parts: {controls?: Control[]}[]}} Layout
 * @typedef {Pick<Message, "chat_id" | "seq" | "extra" | "author_id"> & {ticket?: string | null}} Source
 */

/**
 * Fills the places that the server has left in a message's HTML.
 * @param {Source} message
 * @param {HTMLElement} body
 */
export function addControls(message, body) {
  const layout = /** @type {Layout} */ (message.extra.layout);
  /** @type {Map<number, () => string[]>} What each select shows, by its place. */
  const selects = new Map();
  let count = 0;

  /** @param {number} place */
  function tellBot(place) {
    const { chat_id, seq, ticket } = message;
    const chosen = [...selects].map(([control, read]) => ({ control, values: read() }));
    const click = { control: place, chosen };
    return ticket
      ? api.post(`/chats/${chat_id}/ephemeral/clicks`, { ...click, ticket })
      : api.post(`/chats/${chat_id}/messages/${seq}/clicks`, { ...click, version: layout.version });
  }

  /** @param {Control} control @param {number} place @param {HTMLElement} element */
  async function use({ question, label, style }, place, element) {
    const confirmLabel = label || gettext("Yes");
    const danger = style === "danger";
    if (question && !(await confirmDialog({ title: question, confirmLabel, danger }))) return;
    element.ariaBusy = "true";
    await tellBot(place).catch(toastError);
    element.ariaBusy = null;
  }

  /** @param {Control} control */
  function draw(control) {
    const place = count++;
    const { type, label, style, url } = control;
    const classes = `button small ${style ?? ""}`;
    if (url && /^(https?:\/\/|mailto:)/i.test(url)) {
      // The link has done its job even if its bot is away.
      const onclick = () => message.author_id && tellBot(place).catch(() => {});
      const link = { class: classes, href: url, target: "_blank", rel: "noopener noreferrer" };
      return el("a", { ...link, onclick }, label || url, icon("external"));
    }
    if (type === "button") {
      const button = el("button", { type: "button", class: classes }, label || "…");
      button.addEventListener("click", () => button.ariaBusy || use(control, place, button));
      return button;
    }
    const made = chooser(control, message.chat_id);
    if (!made) return el("span", { class: "hint" }, gettext("This control is not supported here."));
    selects.set(place, made.read);
    made.element.addEventListener("change", () => use(control, place, made.element));
    return made.element;
  }

  for (const row of findAll(body, ".block-controls"))
    fill(row, layout.parts[Number(row.dataset.part)].controls?.map(draw));
}
