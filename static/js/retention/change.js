// @ts-nocheck
// Choosing an override, or a channel's own rule.
import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { el } from "../dom.js";
import { gettext } from "../i18n.js";
import { keepChoice } from "./choice.js";
import { livePreview, lossInWords, note, ruleInWords } from "./preview.js";

export const scopesIn = (chat) => ({
  override: {
    title: gettext("Your setting for this chat"),
    ...(chat.kind === "saved"
      ? { noneTitle: gettext("Keep everything"), noneText: gettext("Nothing is ever removed.") }
      : { noneTitle: gettext("Your usual setting"), noneText: gettext("As in your other chats.") }),
  },
  rule: {
    title: gettext("The channel's own rule"),
    noneTitle: gettext("No rule of its own"),
    noneText: gettext("The members' settings decide."),
  },
});

const render = (preview) =>
  note(
    preview.would_remove ? "warning" : "",
    preview.would_remove ? "alert" : "info",
    el("strong", {}, lossInWords(preview.would_remove)),
    el("p", {}, ruleInWords(preview)),
  );

export function change(chat, scope, current) {
  const choice = keepChoice(current, scopesIn(chat)[scope]);
  const output = el("div", { role: "status" });
  const saved = formDialog({
    title: scopesIn(chat)[scope].title,
    body: [choice.element, output],
    submitLabel: gettext("Save"),
    onSubmit: () => api.put(`/chats/${chat.id}/retention/${scope}`, { history: choice.read() }),
  });
  const save = output.closest("form").querySelector("button.primary");
  livePreview({
    choice,
    output,
    load: (history) => api.post(`/chats/${chat.id}/retention/preview`, { scope, history }),
    render,
    onReady: (ready) => (save.disabled = !ready),
  });
  return saved;
}
