// Choosing a picture uploads it at once.
import { find } from "../dom.js";

const form = find(document, "#avatar-form", "form");
const picker = find(form, "[type=file]", "input");

find(form, "button").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => picker.files?.length && form.requestSubmit());
