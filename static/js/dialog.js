import { messageOf, wasCancelled } from "./api.js";
import { el, fill, icon, iconButton } from "./dom.js";
import { gettext } from "./i18n.js";

let opened = 0;

/** @param {string} title @param {Content} content @param {boolean} wide */
function show(title, content, wide) {
  const id = `dialog-title-${++opened}`;
  const close = iconButton("close", gettext("Close"), () => dialog.close());
  const header = el("div", { class: "dialog-header" }, el("h2", { id }, title), close);
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    {
      class: `dialog ${wide ? "wide" : ""}`,
      "aria-labelledby": id,
      onclose: () => dialog.remove(),
    },
    header,
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  const first =
    dialog.querySelector("[autofocus]") ?? dialog.querySelector("input, select, textarea");
  if (first instanceof HTMLElement) first.focus();
  return dialog;
}

/**
 * Shows a modal dialog and returns it. It leaves the page when it closes.
 * @param {{title: string, body: Content, footer?: Content, wide?: boolean}} options
 */
export function openDialog({ title, body, footer, wide = false }) {
  return show(
    title,
    [
      el("div", { class: "dialog-body stack" }, body),
      footer && el("div", { class: "dialog-footer" }, footer),
    ],
    wide,
  );
}

/**
 * Resolves with what `onSubmit(formData, form)` returns, or with null if the dialog is dismissed.
 * If `onSubmit` throws, the dialog stays open and shows the error, so nothing typed is lost.
 * @template Result
 * @param {object} options
 * @param {string} options.title
 * @param {Content} options.body
 * @param {string} options.submitLabel
 * @param {(data: FormData, form: HTMLFormElement) => Result | Promise<Result>} options.onSubmit
 * @param {string} [options.cancelLabel]
 * @param {boolean} [options.danger]
 * @param {boolean} [options.wide]
 * @returns {Promise<Result | null>}
 */
export function formDialog(options) {
  const { title, body, submitLabel, cancelLabel, onSubmit, danger = false, wide = false } = options;
  const problem = el("div", { class: "alert error", role: "alert", hidden: true });
  const cancel = el(
    "button",
    { type: "button", class: "button", "data-close": true },
    cancelLabel ?? gettext("Cancel"),
  );
  const submit = el("button", { class: `button primary ${danger ? "danger" : ""}` }, submitLabel);
  const form = el(
    "form",
    {},
    el("div", { class: "dialog-body form" }, body, problem),
    el("div", { class: "dialog-footer" }, cancel, submit),
  );
  const dialog = show(title, form, wide);
  if (!form.contains(document.activeElement)) submit.focus();

  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(null));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      submit.disabled = problem.hidden = true;
      try {
        resolve(await onSubmit(new FormData(form), form));
        dialog.close();
      } catch (error) {
        if (wasCancelled(error)) return;
        fill(problem, icon("alert"), messageOf(error)).hidden = false;
        problem.scrollIntoView({ block: "nearest" });
      } finally {
        submit.disabled = false;
        // Disabling it took the focus away, and Enter should try again.
        if (dialog.open && !dialog.contains(document.activeElement)) submit.focus();
      }
    });
  });
}

/** @param {{title: string, text?: Content, confirmLabel: string, cancelLabel?: string, danger?: boolean}} question */
export async function confirmDialog({ title, text, confirmLabel, cancelLabel, danger = false }) {
  const body = text && el("p", {}, text);
  const labels = { submitLabel: confirmLabel, cancelLabel };
  return Boolean(await formDialog({ title, body, ...labels, danger, onSubmit: () => true }));
}
