// Choosing an override, or a channel's own rule.
import { api } from "../api.js";
import { formDialog } from "../dialog.js";
import { el, find } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { keepChoice } from "./choice.js";
import { livePreview, previewNote } from "./preview.js";
/** @import { Keep } from "./choice.js" */

/** @typedef {"override" | "rule"} Scope */

/** @param {Scope} scope @param {Schemas["Overview"]} rule */
export function scopeInWords(scope, { without_override: saved }) {
  if (scope === "rule")
    return {
      title: gettext("The channel's own rule"),
      noneTitle: gettext("No rule of its own"),
      noneText: gettext("The members' settings decide."),
    };
  const title = gettext("Your setting for this chat");
  if (!saved)
    return {
      title,
      noneTitle: gettext("Your usual setting"),
      noneText: gettext("As in your other chats."),
    };
  if (saved.type === "all")
    return {
      title,
      noneTitle: gettext("Keep everything"),
      noneText: gettext("This site sets no limit at the moment."),
    };
  return {
    title,
    noneTitle: gettext("As much as this site allows"),
    noneText: interpolate(gettext("The chat then %(summary)s."), saved),
  };
}

/** @param {Chat} chat @param {Scope} scope @param {Schemas["Overview"]} rule */
export function change(chat, scope, rule) {
  const words = scopeInWords(scope, rule);
  const choice = keepChoice(scope === "rule" ? rule.channel_rule : rule.override, words);
  const output = el("div", { role: "status" });
  const saved = formDialog({
    title: words.title,
    body: [choice.element, output],
    submitLabel: gettext("Save"),
    onSubmit: () => api.put(`/chats/${chat.id}/retention/${scope}`, { history: choice.read() }),
  });
  /** @param {Keep | null} history */
  const preview = async (history) =>
    previewNote(await api.post(`/chats/${chat.id}/retention/preview`, { scope, history }));
  const save = find(output.closest("form") ?? output, "button.primary", "button");
  livePreview(choice, preview, output, save);
  return saved;
}
