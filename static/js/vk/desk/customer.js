import { api } from "../../api.js";
import { openDialog } from "../../dialog.js";
import { el, icon, iconButton } from "../../dom.js";
import { gettext, interpolate, pgettext } from "../../i18n.js";
import { openMenu } from "../../menu.js";
import { page } from "../../page.js";
import { Combobox, personOption } from "../../rooms/combobox.js";
import { formatDateTime } from "../../time.js";
import { toastError } from "../../toast.js";
import { customerAvatar, isLate } from "./parts.js";
import { update } from "./update.js";
/** @import { Customer } from "./parts.js" */

/** @param {Customer} customer */
function standing(customer) {
  const { state, due_at } = customer;
  if (state === "closed") return ["neutral", pgettext("one conversation", "Closed")];
  if (state === "answered") return ["success", pgettext("one conversation", "Answered")];
  if (isLate(customer)) return ["danger", gettext("Overdue")];
  if (!due_at) return ["warning", pgettext("one conversation", "Waiting")];
  return ["warning", interpolate(gettext("Due: %(time)s"), { time: formatDateTime(due_at) })];
}

/** Who the customer is, who has the conversation, and what can be done with it. */
export class CustomerHeader {
  #who = el("div", { class: "customer" });
  #buttons = el("div", { class: "row" });
  #chat;
  #customer;
  #path;
  #moves;

  /**
   * @param {Chat} chat
   * @param {Customer} customer
   * @param {{back: () => unknown, jumpTo: (seq: number) => unknown}} moves
   */
  constructor(chat, customer, moves) {
    this.#chat = chat;
    this.#customer = customer;
    this.#moves = moves;
    this.#path = /** @type {const} */ (`/chats/${chat.id}/vk/conversations/${customer.peer_id}`);
    const back = iconButton("arrow-left", gettext("Back to the queue"), moves.back, "to-queue");
    this.element = el("header", { class: "chat-header" }, back, this.#who, this.#buttons);
    this.show(customer);
  }

  /** @param {Customer} customer */
  show(customer) {
    const { name, link, assignee, assignee_name, state } = (this.#customer = customer);
    const [tone, words] = standing(customer);
    const toVk = { href: link, target: "_blank", rel: "noreferrer", title: gettext("Open on VK") };
    const holder = assignee_name
      ? interpolate(gettext("Assigned to %(name)s"), { name: assignee_name })
      : gettext("Nobody has taken it");
    update(this.#who, [
      customerAvatar(customer),
      el(
        "div",
        { class: "grow", "data-key": "name" },
        el("h2", { class: "truncate" }, el("a", toVk, name, " ", icon("external"))),
        el(
          "p",
          { class: "chat-subtitle row" },
          el("span", { class: `badge ${tone}` }, words),
          el("span", { class: "truncate" }, holder),
        ),
      ),
    ]);
    /** @param {string} key @param {string} label @param {() => Promise<unknown>} run */
    const button = (key, label, run) =>
      el(
        "button",
        {
          type: "button",
          class: "button small",
          "data-key": key,
          onclick: () => run().catch(toastError),
        },
        label,
      );
    const buttons = [
      assignee !== page.me.username && button("take", gettext("Take"), () => this.#take()),
      state === "closed"
        ? button("state", gettext("Reopen"), () => this.#reopen())
        : button("state", pgettext("conversation", "Close"), () => this.#close()),
    ];
    const more = iconButton("more", gettext("More about this conversation"), (event) =>
      this.#menu(event.currentTarget).catch(toastError),
    );
    update(this.#buttons, [...buttons.flatMap((one) => (this.#chat.can_write && one) || []), more]);
  }

  #take() {
    return this.#assign(page.me.username, !this.#customer.assignee);
  }

  /** @param {string} username */
  #assign(username, unless_taken = false) {
    return api.put(`${this.#path}/assignee`, { username, unless_taken });
  }

  async #close() {
    await api.post(`${this.#path}/close`, { seen: this.#customer.last_seq });
    if (this.element.isConnected) this.#moves.back();
  }

  #reopen() {
    return api.post(`${this.#path}/reopen`);
  }

  #chooseAssignee() {
    /** @param {string} username */
    const choose = (username) => {
      dialog.close();
      return this.#assign(username).catch(toastError);
    };
    const box = new Combobox({
      label: gettext("Name or username"),
      fetched: async (q) => {
        const { members } = await api.get(`/chats/${this.#chat.id}/members`, { q, limit: 20 });
        return members.map((one) => personOption(one, () => choose(one.username)));
      },
    });
    const body = [box.input, box.suggestions];
    const dialog = openDialog({ title: gettext("Assign the conversation"), body });
  }

  /** @param {HTMLElement} anchor */
  async #menu(anchor) {
    const { earlier } = await api.get(`${this.#path}/earlier`);
    const { assignee, state } = this.#customer;
    const { can_write } = this.#chat;
    openMenu(anchor, [
      can_write && {
        label: gettext("Assign…"),
        icon: "user-plus",
        run: () => this.#chooseAssignee(),
      },
      can_write &&
        assignee !== null && {
          label: gettext("Leave it to anybody"),
          icon: "users",
          run: () => api.delete(`${this.#path}/assignee`).catch(toastError),
        },
      can_write &&
        state === "answered" && {
          label: gettext("Mark as waiting"),
          icon: "hourglass",
          run: () => this.#reopen().catch(toastError),
        },
      {
        heading: earlier.length
          ? gettext("Earlier conversations")
          : gettext("No earlier conversations"),
      },
      ...earlier.slice(0, 10).map(({ seq, sent_at, excerpt }) => ({
        label: formatDateTime(sent_at),
        icon: "history",
        hint: [...excerpt].slice(0, 24).join(""),
        run: () => this.#moves.jumpTo(seq),
      })),
    ]);
  }
}
