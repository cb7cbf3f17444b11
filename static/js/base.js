// Behaviour that any template can ask for with a data- attribute.
import { delegate, find, findAll } from "./dom.js";
import { ignoreSecondPresses } from "./presses.js";
import { copyText, dismissLater } from "./toast.js";

ignoreSecondPresses();
findAll(document, "#toasts .alert").forEach(dismissLater);
// A refused form comes back as a new page, at its top, which can be far from the reason.
document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

delegate("click", "[data-dismiss]", (button) => button.closest(".alert")?.remove());
delegate("click", "[data-dialog]", (button) =>
  find(document, `#${button.dataset.dialog}`, "dialog").showModal(),
);
delegate("click", "[data-close]", (button) => button.closest("dialog")?.close());
delegate("click", "[data-copy]", (button) => copyText(button.dataset.copy ?? ""));

delegate("submit", "form[data-confirm]", async (form, event) => {
  const { submitter } = event;
  if (form.dataset.confirmed || !submitter) return;
  event.preventDefault();
  const { confirmDialog } = await import("./dialog.js");
  const label = submitter.getAttribute("aria-label") ?? submitter.textContent.trim();
  const question = {
    title: label,
    text: form.dataset.confirm,
    confirmLabel: label,
    danger: submitter.matches(".danger"),
  };
  if (!(await confirmDialog(question))) return;
  form.dataset.confirmed = "true";
  /** @type {HTMLFormElement} */ (form).requestSubmit(submitter);
  delete form.dataset.confirmed;
});
