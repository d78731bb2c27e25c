// Gives a page's POST forms a key by which the server acts once: see nucleo/web/formularios.py.
// Back loads a page again and refills its fields, so the key lives in the history entry.
// It is a script that blocks the page, not a module, so that no form is sent before it has run.

{
  const PAUSA_MS = 1500;

  const [navegacion] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const anterior = navegacion?.type === "back_forward" ? history.state?.unica : undefined;
  /** @type {string} */
  const unica = anterior ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  history.replaceState({ ...history.state, unica }, "");

  /** @type {WeakMap<EventTarget, number>} */
  const enviados = new WeakMap();

  addEventListener("formdata", (evento) => {
    const { target, formData } = /** @type {FormDataEvent} */ (evento);
    if (target instanceof HTMLFormElement && target.getAttribute("method") === "post") {
      formData.set("unica", unica);
    }
  });

  // A second click would drop the first reply, and with it any cookie that it sets.
  addEventListener("submit", (evento) => {
    if (evento.defaultPrevented || !evento.target) return;
    const ultimo = enviados.get(evento.target) ?? -PAUSA_MS;
    if (evento.timeStamp - ultimo < PAUSA_MS) evento.preventDefault();
    else enviados.set(evento.target, evento.timeStamp);
  });
}
