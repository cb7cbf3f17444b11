import { el } from "../../dom.js";
import { gettext, interpolate } from "../../i18n.js";
import { formatFull, formatRelative } from "../../time.js";
import { customerAvatar, isLate } from "./parts.js";
/** @import { Customer } from "./parts.js" */

/**
 * @param {Customer} customer
 * @param {string} href
 * @param {{isOpen: boolean, hasNamesake: boolean}} among
 */
export function queueRow(customer, href, { isOpen, hasNamesake }) {
  const { peer_id, name, excerpt, assignee_name } = customer;
  const time = customer.waiting_since ?? customer.last_at;
  const link = el(
    "a",
    { href, "aria-current": isOpen ? "true" : null },
    customerAvatar(customer),
    el(
      "span",
      { class: "grow" },
      el(
        "span",
        { class: "row" },
        el("strong", { class: "grow truncate" }, name),
        time && el("time", { class: "hint", title: formatFull(time) }, formatRelative(time)),
      ),
      el("span", { class: "truncate muted" }, excerpt),
      el(
        "span",
        { class: "row" },
        hasNamesake && el("span", { class: "hint" }, `id${peer_id}`),
        isLate(customer) && el("span", { class: "badge danger" }, gettext("Overdue")),
        assignee_name &&
          el(
            "span",
            { class: "hint truncate" },
            interpolate(gettext("Assigned to %(name)s"), { name: assignee_name }),
          ),
      ),
    ),
  );
  return el("li", { "data-key": peer_id }, link);
}
