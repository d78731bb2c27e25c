// Tells a browser that is too old for our pages. It must run in those, so it is a classic script
// with no recent syntax. docs/web.md lists the oldest versions that have all of this.

/** @type {HTMLElement} */ (document.getElementById("navegador-antiguo")).hidden = !!(
  window.AbortSignal &&
  "timeout" in AbortSignal &&
  "ariaBusy" in Element.prototype &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("width", "1cqw") &&
  CSS.supports("color", "color-mix(in srgb, red, blue)")
);
