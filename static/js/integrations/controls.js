// The controls of a bot's message. integrations/slack/controls.py has their stored form.
import { api } from "../api.js";
import { confirmDialog } from "../dialog.js";
import { el, fill, findAll, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { showRealHost } from "../messages/link-labels.js";
import { toastError } from "../toast.js";
import { chooser, initialOf } from "./choosers.js";

/**
 * @typedef {{label: string, value: string, chosen?: boolean, url?: string}} Option
 * @typedef {object} Control
 * @property {string} type
 * @property {string} [label]
 * @property {string} [style]
 * @property {string} [url]
 * @property {string} [question]
 * @property {string} [heading]
 * @property {string} [yes]
 * @property {string} [no]
 * @property {Option[]} [options]
 * @property {string[]} [initial]
 * @property {number[]} [initial_ids]
 * @property {boolean} [multiline]
 * @property {boolean} [silent]
 * @typedef {{version: number, parts: {controls?: Control[]}[]}} Layout
 * @typedef {Pick<Message, "chat_id" | "seq" | "extra" | "author_id"> & {ticket?: string | null, id?: string}} Source
 */

const LINK = /^(https?:\/\/|mailto:)/i;

/** @type {Map<string, string[]>} A reaction draws its message anew, which must not empty a form. */
const held = new Map();

/** @param {Control} control */
function isMeant({ question, heading, yes, no, label, type, style }) {
  if (!question) return true;
  return confirmDialog({
    title: heading || question,
    text: heading && question,
    confirmLabel: yes || (type === "button" && label) || gettext("Yes"),
    cancelLabel: no,
    danger: style === "danger",
  });
}

/**
 * Fills the places that the server has left in a message's HTML.
 * @param {Source} message
 * @param {HTMLElement} body
 */
export function addControls(message, body) {
  const layout = /** @type {Layout} */ (message.extra.layout);
  /** @type {Map<number, () => string[]>} What each select or field holds, by its place. */
  const choices = new Map();
  let count = 0;

  /** @param {number} place */
  function tellBot(place) {
    const { chat_id, seq, ticket } = message;
    const chosen = [...choices].map(([control, read]) => ({ control, values: read() }));
    const click = { control: place, chosen };
    return ticket
      ? api.post(`/chats/${chat_id}/ephemeral/clicks`, { ...click, ticket })
      : api.post(`/chats/${chat_id}/messages/${seq}/clicks`, { ...click, version: layout.version });
  }

  /** A link has done its job even if its bot is away. @param {number} place */
  const tellQuietly = (place) => message.author_id && tellBot(place).catch(() => {});

  /** Whether the bot was told. @param {Control} control @param {number} place @param {HTMLElement} element */
  async function use(control, place, element) {
    if (!(await isMeant(control))) return false;
    element.ariaBusy = "true";
    const told = await tellBot(place).catch(toastError);
    element.ariaBusy = null;
    return Boolean(told);
  }

  /** @param {Control} control @param {number} place */
  function drawChooser(control, place) {
    const key = JSON.stringify([message.chat_id, message.seq, message.id, control]);
    const read = () => held.get(key) ?? initialOf(control);
    let told = read();
    /** @param {string[]} values */
    const hold = (values) => void held.set(key, values);
    async function finish() {
      if (control.silent || !made) return;
      const now = read();
      const { url = "" } = control.options?.find(({ value }) => value === now[0]) ?? {};
      if (LINK.test(url)) {
        open(url, "_blank", "noopener,noreferrer");
        tellQuietly(place);
      } else if (await use(control, place, made.element)) told = now;
      // A menu holds nothing. A choice that the bot has not heard of would look as if it counted.
      if (control.type === "overflow") told = [];
      if (told === now || now !== read() || control.type === "plain_text_input") return;
      hold(told);
      made.show(told);
    }
    const label = control.label ?? gettext("Choose…");
    const made = chooser(control, message.chat_id, { label, values: told, hold, finish });
    if (!made) return el("span", { class: "hint" }, gettext("This control is not supported here."));
    choices.set(place, read);
    return made.element;
  }

  /** @param {Control} control */
  function draw(control) {
    const place = count++;
    const { type, label, style, url = "" } = control;
    const classes = `button small ${style ?? ""}`;
    if (LINK.test(url)) {
      const where = { class: classes, href: url, target: "_blank", rel: "noopener noreferrer" };
      const link = el("a", { ...where, onclick: () => void tellQuietly(place) }, label || url);
      showRealHost(link);
      link.append(icon("external"));
      return link;
    }
    if (type !== "button") return drawChooser(control, place);
    const button = el("button", { type: "button", class: classes }, label || "…");
    button.addEventListener("click", () => button.ariaBusy || use(control, place, button));
    return button;
  }

  for (const row of findAll(body, ".block-controls"))
    fill(row, layout.parts[Number(row.dataset.part)].controls?.map(draw));
}
