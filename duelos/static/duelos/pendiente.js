// The duel to go back to: the running one, or one that ended before this browser could say how.

import { pedir } from "./espera.js";
import { recordado, recordar } from "./pagina.js";

/** @typedef {{id: number, estado: string, etapa: {clave: string, nombre: string}}} Duelo */

/** @param {Duelo} duelo */
export function deberResultado(duelo) {
  recordar("duelo", duelo.id);
}

export function darPorVisto() {
  recordar("duelo", null);
}

/**
 * @param {AbortSignal} senal
 * @returns {Promise<Duelo | undefined>}
 */
export async function dueloEnCurso(senal) {
  return (await pedir(senal, "duelos"))[0];
}

/**
 * @param {AbortSignal} senal
 * @returns {Promise<Duelo | undefined>}
 */
export async function dueloPendiente(senal) {
  const [abierto, id] = [await dueloEnCurso(senal), recordado("duelo")];
  if (abierto) deberResultado(abierto);
  if (abierto || !id) return abierto;
  try {
    return await pedir(senal, `duelos/${id}`);
  } catch (error) {
    if (/** @type {{estado?: number}} */ (error).estado !== 404) throw error;
    darPorVisto();
    return undefined;
  }
}
