// Behaviour that any template can ask for with a data- attribute.
import { delegate } from "./dom.js";
import { copyText, dismissLater } from "./toast.js";

document.querySelectorAll("#toasts .alert").forEach(dismissLater);

delegate("click", "[data-dismiss]", (button) => button.closest(".alert").remove());
delegate("click", "[data-dialog]", (button) =>
  document.getElementById(button.dataset.dialog).showModal(),
);
delegate("click", "[data-close]", (button) => button.closest("dialog").close());
delegate("click", "[data-copy]", (button) => copyText(button.dataset.copy));

delegate("submit", "form[data-confirm]", async (form, event) => {
  if (form.dataset.confirmed) return;
  event.preventDefault();
  const { submitter } = event;
  const { confirmDialog } = await import("./dialog.js");
  const label = submitter.getAttribute("aria-label") ?? submitter.textContent.trim();
  if (
    !(await confirmDialog({
      title: label,
      text: form.dataset.confirm,
      confirmLabel: label,
      danger: submitter.matches(".danger"),
    }))
  )
    return;
  form.dataset.confirmed = "true";
  form.requestSubmit(submitter);
  delete form.dataset.confirmed;
});
