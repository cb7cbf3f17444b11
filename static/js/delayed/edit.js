import { api, ApiError } from "../api.js";
import { withCompletion } from "../composer/completing.js";
import { fitToText } from "../composer/text-field.js";
import { formDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { gettext } from "../i18n.js";
import { chats } from "../stores/chats.js";
import { unlessField } from "./conditions.js";
import { describeStatus, describeTimes } from "./preview.js";
import { field } from "./repeat.js";
import { remindedOf } from "./store.js";
import { WhenFields } from "./when.js";
/** @import { Entry } from "./store.js" */

/**
 * A text field gives every line break as "\n", whatever was put into it.
 * @param {string} text
 */
const asInField = (text) => text.replace(/\r\n?/g, "\n");

/** Saves only what was changed, and only over the version that its user has seen. */
export class EditDialog {
  #seen;
  #when;
  #text = el("textarea", { class: "scheduled-text", rows: 3, dir: "auto", autofocus: true });
  #otherText = el("div", { class: "stack tight other-text", hidden: true });
  #fileBoxes;
  #unless;

  /** @param {Entry} entry @param {Chat["peer"]} [peer] */
  constructor(entry, peer) {
    this.#seen = entry;
    this.#text.value = entry.text;
    this.#fileBoxes = entry.files.map(({ id }) =>
      el("input", { type: "checkbox", checked: true, value: id }),
    );
    this.#unless = unlessField(entry.unless_reply, peer);
    this.#unless.element.hidden = chats.get(entry.chat_id)?.kind === "saved" && !remindedOf(entry);
    this.#when = new WhenFields({
      start: entry,
      onlyChanges: true,
      repeats: entry.when !== "online",
      preview: async (changes) => {
        const after = Object.keys(changes).length
          ? await api.post(`/delayed/${entry.id}/preview`, this.#asSaved(changes))
          : this.#seen;
        const status = describeStatus(after, this.#seen);
        return { ...after, content: [describeTimes(after, peer), status && el("p", {}, status)] };
      },
    });
    const files = this.#fileBoxes.map((box, place) =>
      el("label", { class: "check" }, box, entry.files[place].name),
    );
    const text = withCompletion(field(gettext("Message"), this.#text), this.#text, entry.chat_id);
    formDialog({
      title: gettext("Edit scheduled message"),
      // The other text comes last, beside the error that the dialog scrolls to.
      body: [text, files, this.#when.element, this.#unless.element, this.#otherText],
      submitLabel: gettext("Save"),
      onSubmit: () => this.#save(),
    });
    fitToText(this.#text);
    this.#text.addEventListener("input", () => fitToText(this.#text));
  }

  /** @param {string} text */
  #setText(text) {
    this.#text.value = text;
    fitToText(this.#text);
  }

  get #textChanged() {
    return this.#text.value !== asInField(this.#seen.text);
  }

  /**
   * The time of a message that waits for somebody to come online is its latest.
   * @param {import("./when.js").When} changes
   */
  #asSaved(changes) {
    return this.#seen.when === "online" && changes.send_at ? { latest: changes.send_at } : changes;
  }

  async #save() {
    const { id, version, files, unless_reply } = this.#seen;
    const unless = this.#unless.box.checked;
    const dropped = this.#fileBoxes.filter((box) => !box.checked).map((box) => box.value);
    const changes = {
      ...(this.#textChanged && { text: this.#text.value }),
      ...(dropped.length > 0 && {
        files: files.map((file) => file.id).filter((one) => !dropped.includes(one)),
      }),
      ...(unless !== unless_reply && { unless_reply: unless }),
      ...this.#asSaved(await this.#when.value()),
    };
    try {
      await api.patch(`/delayed/${id}?version=${version}`, changes);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 409) throw error;
      this.#catchUp(await api.get(`/delayed/${id}`));
      throw new Error(
        error.code === "already_sent"
          ? gettext("This one has just been sent. Save again to change the later ones.")
          : gettext("This message was changed elsewhere. Check it, then save again."),
      );
    }
  }

  /** @param {Entry} current */
  #catchUp(current) {
    if (!this.#textChanged) this.#setText(current.text);
    else if (current.text !== this.#seen.text) this.#showOtherText(current.text);
    const { box } = this.#unless;
    if (box.checked === this.#seen.unless_reply) box.checked = current.unless_reply;
    this.#seen = current;
    this.#when.restart(current);
  }

  /** @param {string} other */
  #showOtherText(other) {
    const keepBoth = () => {
      this.#setText(`${other}\n${this.#text.value}`);
      this.#otherText.hidden = true;
      this.#text.focus();
    };
    const shown = el("textarea", { rows: 3, dir: "auto", readonly: true }, other);
    const button = el(
      "button",
      { type: "button", class: "button small", onclick: keepBoth },
      gettext("Keep both"),
    );
    fill(
      this.#otherText,
      field(
        gettext("Saved elsewhere"),
        shown,
        gettext("Saving replaces this with your text above."),
      ),
      el("div", {}, button),
    ).hidden = false;
  }
}
