import { api, messageOf } from "../api.js";
import { confirmDialog, openDialog } from "../dialog.js";
import { el, fill, icon, iconButton } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";

/** @typedef {Schemas["Webhook"]} Webhook */

/** @param {Chat} chat */
export function openWebhooks(chat) {
  const path = /** @type {const} */ (`/chats/${chat.id}/webhooks`);
  const list = el("ul", { class: "list" });
  const fresh = el("div", { class: "stack tight", hidden: true });
  const problem = el("div", { class: "alert error", role: "alert", hidden: true });

  /** @param {() => Promise<unknown>} [step] */
  async function change(step) {
    problem.hidden = true;
    try {
      await step?.();
      const { webhooks } = await api.get(path);
      fill(list, ...webhooks.map((webhook) => row(webhook, remove, takeOver))).hidden =
        !webhooks.length;
    } catch (error) {
      fill(problem, icon("alert"), messageOf(error)).hidden = false;
    }
  }

  /** @param {Webhook} webhook */
  async function remove(webhook) {
    const title = interpolate(gettext("Remove “%(name)s”?"), webhook);
    const text = gettext("Its address stops working at once. What it has posted stays.");
    if (!(await confirmDialog({ title, text, confirmLabel: gettext("Remove"), danger: true })))
      return;
    fresh.hidden = true;
    await change(() => api.delete(`${path}/${webhook.id}`));
  }

  /** @param {Webhook} webhook */
  async function takeOver(webhook) {
    const title = interpolate(gettext("Take over “%(name)s”?"), webhook);
    const text = gettext(
      "Its address stays the same, and works for as long as you are in this chat. Whoever made it may still know the address.",
    );
    if (await confirmDialog({ title, text, confirmLabel: gettext("Take over") }))
      await change(() => api.post(`${path}/${webhook.id}/take-over`));
  }

  /** @param {HTMLInputElement} name */
  async function create(name) {
    const { url } = await api.post(path, { name: name.value });
    name.value = "";
    fill(fresh, ...address(url)).hidden = false;
  }

  const about = gettext(
    "A webhook lets a program post here. It takes the same requests as Slack’s, so Grafana or a CI job needs only the new address.",
  );
  const form = chat.can_write && !page.me.guest && newForm((name) => change(() => create(name)));
  openDialog({
    title: gettext("Webhooks"),
    body: [el("p", { class: "muted" }, about), form, problem, fresh, list],
  });
  change();
}

/** @param {(name: HTMLInputElement) => Promise<void>} onSubmit */
function newForm(onSubmit) {
  const label = gettext("Name of the new webhook");
  const name = el("input", {
    class: "grow",
    required: true,
    maxlength: 80,
    placeholder: label,
    "aria-label": label,
  });
  const button = el("button", { class: "button primary" }, gettext("Add"));
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    await onSubmit(name);
  }
  return el("form", { class: "row", onsubmit }, name, button);
}

/** @param {string} url */
function address(url) {
  /** @type {HTMLInputElement} */
  const field = el("input", {
    class: "grow",
    readonly: true,
    value: url,
    "aria-label": gettext("Webhook address"),
    onfocus: () => field.select(),
  });
  const copy = el(
    "button",
    { type: "button", class: "button", "data-copy": url },
    icon("copy"),
    gettext("Copy"),
  );
  const warning = gettext(
    "Copy the address now: it is not shown again. Anyone who has it can post here.",
  );
  return [
    el("div", { class: "alert success", role: "status" }, icon("check-circle"), warning),
    el("div", { class: "row" }, field, copy),
  ];
}

/**
 * @param {Webhook} webhook
 * @param {(webhook: Webhook) => unknown} remove
 * @param {(webhook: Webhook) => unknown} takeOver
 */
function row(webhook, remove, takeOver) {
  const creator = el(
    "div",
    { class: "muted small" },
    interpolate(gettext("Added by %(creator)s"), webhook),
  );
  const name = el("span", { class: "truncate" }, webhook.name);
  const stopped = webhook.stopped && el("span", { class: "badge warning" }, gettext("Stopped"));
  const label = interpolate(gettext("Remove %(name)s"), webhook);
  const button = webhook.can_remove && iconButton("trash", label, () => remove(webhook), "danger");
  return el(
    "li",
    { class: "row" },
    icon("bot"),
    el("div", { class: "grow" }, el("div", { class: "row wrap" }, name, stopped), creator),
    webhook.can_take_over &&
      el(
        "button",
        { type: "button", class: "button small", onclick: () => takeOver(webhook) },
        gettext("Take over"),
      ),
    button,
  );
}
