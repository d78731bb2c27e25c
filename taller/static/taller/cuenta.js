// Requests on behalf of whoever was signed in when they were first made.

import { pedir } from "../nucleo/peticion.js";
import { refrescar, tokenDeSesion } from "../nucleo/sesion.js";

/**
 * @typedef {(ruta: string, cuerpo?: object) => Promise<any>} Llamar
 * @typedef {{error?: string, mensaje: string, estado: number}} Negativa
 */

/**
 * Unlike `api`, it never asks for a sign-in, and no reply reaches the next student's page.
 * @param {AbortSignal} senal Aborted when the account changes. No call settles after that.
 * @returns {Llamar} A POST if there is a `cuerpo`.
 */
export function llamadas(senal) {
  return (ruta, cuerpo) =>
    new Promise((cumplir, fallar) => {
      if (senal.aborted) return;
      const opciones = /** @type {any} */ ({ cuerpo, token: tokenDeSesion() });
      pedir(`taller${ruta}`, opciones).then(
        (datos) => senal.aborted || cumplir(datos),
        async (/** @type {Negativa} */ negativa) => {
          if (negativa.estado === 401) await refrescar();
          if (!senal.aborted) fallar(negativa);
        },
      );
    });
}
