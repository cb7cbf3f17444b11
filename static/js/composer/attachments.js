import { api } from "../api.js";
import { chatPath, currentChat } from "../chat/current.js";
import { el, fill, icon, iconButton } from "../dom.js";
import { formatBytes, gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
import { draft } from "./draft.js";

function chip(file, detail, remove) {
  const preview = file.thumbnail_url
    ? el("img", { src: file.thumbnail_url, alt: "" })
    : icon("file");
  const label = el(
    "span",
    { class: "grow" },
    el("strong", { class: "truncate" }, file.name),
    detail,
  );
  return el(
    "li",
    { class: "file" },
    preview,
    label,
    iconButton(
      "close",
      interpolate(gettext("Remove %(name)s"), { name: file.name }),
      remove,
      "small",
    ),
  );
}

/**
 * Takes files from the button, the clipboard and a drop, uploads them and adds them to the draft.
 */
export class Attachments {
  #list;
  #uploads = new Set();
  #files = null;

  constructor(form, dropZone) {
    this.#list = form.querySelector(".attachments");
    const { picker, text } = form.elements;
    const button = form.querySelector("[data-action=attach]");
    button.title = interpolate(gettext("Attach files, up to %(limit)s each"), {
      limit: formatBytes(page.limits.upload_bytes),
    });
    button.addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.#add(picker.files);
      picker.value = "";
    });
    text.addEventListener("paste", (event) => {
      // Office programs copy text together with a picture of it.
      if (!event.clipboardData.files.length || event.clipboardData.types.includes("text/rtf"))
        return;
      event.preventDefault();
      this.#add(event.clipboardData.files);
    });
    this.#acceptDrops(dropZone);
    draft.on("change", ({ files }) => files !== this.#files && this.#show());
    addEventListener("beforeunload", (event) => this.#uploads.size && event.preventDefault());
    this.#show();
  }

  #acceptDrops(zone) {
    for (const type of ["dragover", "dragleave", "drop"]) {
      zone.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        zone.classList.toggle("dropping", type === "dragover" && currentChat.can_write);
        if (type === "drop" && currentChat.can_write) this.#add(event.dataTransfer.files);
      });
    }
  }

  async #add(files) {
    // Shown once all are done, because each file that joins the draft clears the composer's error.
    const problems = (await Promise.all([...files].map((file) => this.#upload(file)))).filter(
      Boolean,
    );
    if (problems.length) draft.showError(problems.join(" "));
  }

  /** Resolves with the reason if the file could not be attached. */
  async #upload(file) {
    const { name, size } = file;
    const limit = page.limits.upload_bytes;
    if (size > limit)
      return interpolate(gettext("%(name)s is larger than the limit of %(limit)s."), {
        name,
        limit: formatBytes(limit),
      });

    const cancel = new AbortController();
    const progress = el("progress", { value: 0, "aria-label": name });
    const pending = chip(file, progress, () => cancel.abort());
    const body = new FormData();
    body.set("file", file);
    this.#uploads.add(pending);
    this.#show();
    try {
      const uploaded = await api.post(chatPath("/files"), body, {
        signal: cancel.signal,
        onProgress: (share) => (progress.value = share),
      });
      draft.update({ files: [...draft.read().files, uploaded] });
    } catch (error) {
      if (!cancel.signal.aborted)
        return interpolate(gettext("%(name)s was not uploaded: %(reason)s"), {
          name,
          reason: error.message,
        });
    } finally {
      this.#uploads.delete(pending);
      this.#show();
    }
  }

  #show() {
    this.#files = draft.read().files;
    draft.uploading = this.#uploads.size;
    const remove = (file) => draft.update({ files: this.#files.filter((other) => other !== file) });
    const attached = this.#files.map((file) =>
      chip(file, el("span", { class: "hint" }, formatBytes(file.size)), () => remove(file)),
    );
    fill(this.#list, attached, [...this.#uploads]).hidden = !this.#list.children.length;
  }
}
