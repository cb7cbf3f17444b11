import { api } from "../../api.js";
import { confirmDialog, formDialog, openDialog } from "../../dialog.js";
import { el, fill, icon, iconButton } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { toastError } from "../../toast.js";
import { field } from "../field.js";

/** @typedef {Schemas["VkSavedAnswer"]} Saved */

/** @param {Chat} chat @param {(text: string) => void} insert */
export async function offerSavedAnswers(chat, insert) {
  const path = /** @type {const} */ (`/chats/${chat.id}/vk/saved-answers`);
  const label = gettext("Find a saved answer");
  const search = el("input", { type: "search", "aria-label": label, placeholder: label });
  const list = el("ul", { class: "list saved-answers" });
  let all = (await api.get(path)).saved_answers;

  function matching() {
    const typed = search.value.trim().toLowerCase();
    return all.filter(({ title, text }) => `${title}\n${text}`.toLowerCase().includes(typed));
  }

  /** @param {Saved} saved */
  function use({ text }) {
    dialog.close();
    insert(text);
  }

  /** @param {Promise<unknown>} change */
  async function after(change) {
    if (!(await change)) return;
    all = (await api.get(path)).saved_answers;
    draw();
    search.focus();
  }

  /** @param {Saved} [saved] */
  function edit(saved) {
    const title = el("input", {
      name: "title",
      required: true,
      maxlength: 80,
      value: saved?.title,
    });
    const text = el("textarea", { name: "text", required: true, rows: 5 }, saved?.text);
    const hint = gettext("{name} becomes the customer's first name. The whole desk shares it.");
    return formDialog({
      title: saved ? gettext("Edit the saved answer") : gettext("New saved answer"),
      body: [field(gettext("Title"), title), field(gettext("Text"), text, hint)],
      submitLabel: gettext("Save"),
      onSubmit() {
        const written = { title: title.value, text: text.value };
        return saved ? api.put(`${path}/${saved.id}`, written) : api.post(path, written);
      },
    });
  }

  /** @param {Saved} saved */
  async function remove(saved) {
    const title = interpolate(gettext("Delete “%(title)s” for the whole desk?"), saved);
    const sure = await confirmDialog({ title, confirmLabel: gettext("Delete"), danger: true });
    return sure && api.delete(`${path}/${saved.id}`);
  }

  /** @param {Saved} saved */
  const row = (saved) =>
    el(
      "li",
      {},
      el(
        "button",
        { type: "button", class: "menu-item grow", onclick: () => use(saved) },
        el("strong", { class: "truncate" }, saved.title),
        el("span", { class: "truncate muted" }, saved.text),
      ),
      iconButton("pencil", interpolate(gettext("Edit “%(title)s”"), saved), () =>
        after(edit(saved)).catch(toastError),
      ),
      iconButton("trash", interpolate(gettext("Delete “%(title)s”"), saved), () =>
        after(remove(saved)).catch(toastError),
      ),
    );

  function draw() {
    const rows = matching().map(row);
    const none = all.length
      ? gettext("No saved answer has that.")
      : gettext("Save what you answer often.");
    fill(list, rows.length ? rows : el("li", { class: "muted" }, none));
  }

  search.addEventListener("input", draw);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !matching().length) return;
    event.preventDefault();
    use(matching()[0]);
  });
  draw();
  const onclick = () => after(edit()).catch(toastError);
  const dialog = openDialog({
    title: gettext("Saved answers"),
    body: [search, list],
    footer: el(
      "button",
      { type: "button", class: "button", onclick },
      icon("plus"),
      gettext("New saved answer"),
    ),
  });
}
