// Takes files from the button, the clipboard and a drop, and shows those of the draft.
import { el, fill, find, icon, iconButton } from "../dom.js";
import { formatBytes, gettext, interpolate } from "../i18n.js";
import { page } from "../page.js";
/** @import { Conversation } from "../stores/conversations.js" */
/** @import { Draft } from "../stores/drafts.js" */
/** @import { Upload } from "../stores/upload.js" */

/**
 * @param {{name: string, thumbnail_url?: string | null}} file
 * @param {Content} detail
 * @param {() => void} remove
 */
function chip({ name, thumbnail_url }, detail, remove) {
  return el(
    "li",
    { class: "file" },
    thumbnail_url ? el("img", { src: thumbnail_url, alt: "" }) : icon("file"),
    el("span", { class: "grow" }, el("strong", { class: "file-name" }, name), detail),
    iconButton("close", interpolate(gettext("Remove %(name)s"), { name }), remove, "small"),
  );
}

/** @param {HTMLElement} root The composer. @param {Draft} draft @param {AbortSignal} signal */
export function showAttachments(root, draft, signal) {
  const list = find(root, ".attachments");
  const picker = find(root, "[name=picker]", "input");
  const button = find(root, "[data-action=attach]");
  /** @type {(StoredFile | Upload)[]} */
  let shown = [];

  /** @param {StoredFile} file */
  const attached = (file) =>
    chip(file, el("span", { class: "hint" }, formatBytes(file.size)), () =>
      draft.update({ files: draft.read().files.filter(({ id }) => id !== file.id) }),
    );

  /** @param {Upload} upload */
  function uploading(upload) {
    const progress = el("progress", { value: upload.share, "aria-label": upload.name });
    upload.on("progress", () => (progress.value = upload.share), signal);
    return chip(upload, progress, () => draft.cancel(upload));
  }

  function show() {
    const { files } = draft.read();
    const now = [...files, ...draft.uploads];
    if (now.length === shown.length && now.every((one, place) => one === shown[place])) return;
    shown = now;
    fill(list, files.map(attached), draft.uploads.map(uploading)).hidden = !now.length;
  }

  button.title = interpolate(gettext("Attach files, up to %(limit)s each"), {
    limit: formatBytes(page.limits.upload_bytes),
  });
  button.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    draft.attach(picker.files ?? []);
    picker.value = "";
  });
  find(root, "textarea").addEventListener("paste", (event) => {
    const data = event.clipboardData;
    // Office programs copy text together with a picture of it.
    if (!data?.files.length || data.types.includes("text/rtf")) return;
    event.preventDefault();
    draft.attach(data.files);
  });
  draft.on("change", show, signal);
  show();
}

/** @param {HTMLElement} zone @param {Conversation} conversation */
export function acceptDrops(zone, { chat, draft }) {
  zone.dataset.dropLabel = gettext("Drop files to attach them");
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("dropping", type === "dragover" && chat.can_write);
      if (type === "drop" && chat.can_write) draft.attach(event.dataTransfer.files);
    });
  }
}
