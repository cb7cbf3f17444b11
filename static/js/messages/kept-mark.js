import { el, icon } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";

/** @param {Pick<Message, "kept" | "kept_by">} message */
export function keptMark({ kept, kept_by: name }) {
  const title = name && interpolate(gettext("Kept by %(name)s"), { name });
  return kept && el("span", { class: "badge", title }, icon("anchor"), gettext("Kept"));
}
