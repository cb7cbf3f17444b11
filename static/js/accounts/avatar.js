// Choosing a picture uploads it at once.
const form = document.getElementById("avatar-form");
const picker = form.querySelector("[type=file]");

form.querySelector("button").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => picker.files.length && form.requestSubmit());
