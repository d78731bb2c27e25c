// The one polling loop: it keeps a page current with what the server does not push.

/**
 * Calls `leer` again and again, with a pause after each call, so two calls never overlap. A hidden
 * page asks for nothing, and asks at once when it is shown again. If the server refuses a call or
 * cannot be reached, the page stays as it was until the next one.
 * @param {() => unknown} leer
 * @param {object} opciones
 * @param {number | (() => number)} opciones.pausa In milliseconds. The first call waits for it too.
 * @param {() => boolean} [opciones.si] Calls are skipped while this is false.
 * @param {AbortSignal} [opciones.senal] Stops the loop.
 * @returns {() => void} Calls `leer` now, or as soon as the call in progress ends.
 */
export function sondear(leer, { pausa, si = () => true, senal }) {
  let plazo = 0;
  let leyendo = false;
  let otraVez = false;

  function esperar() {
    plazo = setTimeout(ahora, typeof pausa === "function" ? pausa() : pausa);
  }

  async function ahora() {
    otraVez = leyendo;
    if (leyendo || senal?.aborted) return;
    clearTimeout(plazo);
    leyendo = true;
    try {
      if (!document.hidden && si()) await leer();
    } catch (fallo) {
      // Refusals and lost connections have a code. Anything else is a bug in the page.
      if (!(/** @type {{error?: string}} */ (fallo).error)) reportError(fallo);
    }
    leyendo = false;
    if (otraVez) ahora();
    else esperar();
  }

  document.addEventListener("visibilitychange", ahora, { signal: senal });
  esperar();
  return ahora;
}
