// Follows a battle by the events that the server pushes. Any node can tell it, with no session.

import { Conexion } from "../nucleo/conexion.js";

/**
 * @import { Cronica, TurnoPublico } from "mensajes"
 *
 * @typedef {object} AnadidosDePagina
 * @property {(Pick<TurnoPublico, "turno" | "lados" | "sucesos"> & Partial<TurnoPublico>)[]} turnos
 * @property {Record<string, string>} rotulos
 * @property {string[]} rotulos_de_jugadores
 * @property {Record<string, string[]>} tipos
 * @property {string[]} nodos
 * @property {string} [propio] The player whom it is told to, if it is not told to a spectator.
 *
 * @typedef {Omit<Cronica, "variante" | "proposito" | "turnos"> & AnadidosDePagina} CronicaDePagina
 */

// A viewer can take longer than a player to notice a frozen node, and there are many more.
const TIC = 1500;
const SIN_BATALLA = ["batalla_desconocida", "sin_repeticion", "argumentos_invalidos"];

/**
 * Adds each new turn to `cronica` until it has a `fin`. An empty one gets filled in.
 * @param {CronicaDePagina} cronica
 * @param {object} opciones
 * @param {() => void} opciones.alAvanzar
 * @param {(conectado: boolean) => void} opciones.alConectar
 * @param {() => void} [opciones.alFaltar] There is no such battle to show.
 * @param {AbortSignal} [opciones.senal] Stops it.
 */
export function seguir(cronica, { alAvanzar, alConectar, alFaltar, senal }) {
  if (cronica.fin || senal?.aborted) return;
  const conexion = new Conexion(cronica.nodos, {
    tic: TIC,
    alCambiar: () => alConectar(conexion.conectada || conexion.fracasos === 0),
    async saludar(pedir) {
      try {
        await pedir(`seguir ${cronica.id_batalla} desde=${cronica.turnos.length}`);
      } catch (error) {
        if (
          cronica.turnos.length ||
          !SIN_BATALLA.includes(/** @type {{error: string}} */ (error).error)
        )
          throw error;
        conexion.cerrar();
        alFaltar?.();
      }
    },
    alEvento({ evento, fecha, jugadores, desde, turnos, fin, anulada }) {
      // Another server may have taken a dead node's port, and have a battle with this id.
      if (evento !== "cronica" || (cronica.fecha && cronica.fecha !== fecha)) return;
      Object.assign(cronica, { fecha, jugadores, fin, anulada });
      cronica.turnos.splice(desde, turnos.length, ...turnos);
      alConectar(true);
      if (fin) conexion.cerrar();
      if (turnos.length || fin) alAvanzar();
    },
  });
  senal?.addEventListener("abort", () => conexion.cerrar());
  conexion.abrir();
}
