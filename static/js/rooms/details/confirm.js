import { api } from "../../api.js";
import { formDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { page } from "../../page.js";
import { consequences } from "./consequences.js";
/** @import { Exit } from "./consequences.js" */

/** @param {Chat} chat @param {Person} member */
async function whatStops(chat, member) {
  const name = encodeURIComponent(member.username);
  const { dependents } = await api.get(`/chats/${chat.id}/members/${name}/dependents`);
  if (!dependents.length) return null;
  const items = dependents.map((text) => el("li", {}, text));
  return [el("p", {}, gettext("These will stop:")), el("ul", {}, items)];
}

/**
 * Asks only once every consequence is known, so that none appears under a pointer that is on its way.
 * @param {Chat} chat
 * @param {Exit} exit
 * @param {object} question
 * @param {string} question.title
 * @param {Content[]} question.texts
 * @param {string} question.submitLabel
 * @param {() => unknown} question.onSubmit
 * @param {Person} [question.member] Who is removed.
 */
export async function confirmExit(chat, exit, { texts, member, ...question }) {
  const leaver = exit === "leave" ? page.me : member;
  const [stops, ...more] = await Promise.all([
    leaver && whatStops(chat, leaver),
    ...consequences.map((consequence) => consequence(chat, exit, member)),
  ]);
  const paragraphs = [...texts, ...more].filter(Boolean).map((text) => el("p", {}, text));
  await formDialog({ ...question, body: [paragraphs, stops], danger: true });
}
