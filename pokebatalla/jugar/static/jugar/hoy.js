// Today's problem, route and homework: keeps them true, and tells of each task that gets done.

import { contar } from "../batallas/nombres.js";
import { avisar } from "../nucleo/dom.js";
import { sondear } from "../nucleo/sondeo.js";
import { almacen, juego } from "./estado.js";
import { conexion, orden } from "./servidor.js";
import { actualizar, alActualizar } from "./situacion.js";

/** @import { DatosDeTarea, Hoy } from "mensajes" */

/** @param {DatosDeTarea} tarea */
export function porHacer({ estado }) {
  return estado === "pendiente" || estado === "vencida";
}

/** @returns {Promise<Hoy>} */
export async function leerHoy() {
  const hoy = await orden("hoy");
  const abiertas = (juego.hoy?.tareas ?? []).filter(porHacer).map((tarea) => tarea.id_tarea);
  almacen.poner({ hoy: { ...hoy, caduca: Date.now() + 1000 * hoy.cambia_en } });
  for (const tarea of hoy.tareas) {
    if (porHacer(tarea) || !abiertas.includes(tarea.id_tarea)) continue;
    const premio = tarea.premio ? ` Ganas ${contar(tarea.premio, "moneda")}.` : "";
    avisar(`¡Tarea hecha! ${tarea.titulo}.${premio}`, "exito");
  }
  return hoy;
}

function caducado() {
  return juego.hoy !== null && Date.now() >= juego.hoy.caduca;
}

// The first screen reads it for itself. Elsewhere only those with homework need it.
alActualizar(() => {
  const enInicio = juego.visita && location.hash.length <= "#/".length;
  if (!enInicio && (!juego.hoy || juego.hoy.tareas.length || caducado())) return leerHoy();
});
// No event tells of midnight or of a deadline. A timer would stop while the phone sleeps.
sondear(actualizar, { pausa: 1000, si: () => conexion.conectada && caducado() });
