// Waiting that ends cleanly when the player leaves the screen. `senal` says that they have.

import { api } from "../nucleo/sesion.js";

/**
 * Runs `preparar(resolver, {signal})`, and resolves to what it passes to `resolver`.
 * Listeners that were added with that second argument go away when the wait is over.
 */
export function esperar(senal, preparar) {
  senal.throwIfAborted();
  const propio = new AbortController();
  const mientras = { signal: propio.signal };
  return new Promise((resolver, rechazar) => {
    senal.addEventListener("abort", () => rechazar(senal.reason), mientras);
    preparar(resolver, mientras);
  }).finally(() => propio.abort());
}

export function tras(milisegundos, accion, { signal }) {
  const temporizador = setTimeout(accion, milisegundos);
  signal.addEventListener("abort", () => clearTimeout(temporizador));
}

/** The promise's value, unless the player leaves first. */
export function seguir(senal, promesa) {
  // A request that fails after the player has left is nobody's business.
  promesa.catch(() => {});
  return esperar(senal, (resolver) => promesa.then(resolver, () => resolver(promesa)));
}

export const pedir = (senal, ruta, cuerpo) => seguir(senal, api(ruta, { cuerpo }));
