// Tells a browser that is too old so. Not a module, and in old syntax, so that any browser runs it.
if (
  !("showPopover" in HTMLElement.prototype) ||
  !window.CSS ||
  !CSS.supports("color", "light-dark(red, red)")
) {
  document.documentElement.className += " old-browser";
}
