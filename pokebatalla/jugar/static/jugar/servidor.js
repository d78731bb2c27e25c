// This tab's game session: its connection, the commands that it sends and the events that it gets.
//
// The sign-in that the three games share is a web token. `reanudar` trades it for a console token,
// which this tab keeps. A takeover kills only that one, so this tab never takes the session back
// by itself, and the other games stay signed in.

import { ESCRITOS } from "../batallas/nombres.js";
import { aprenderNombres } from "../batallas/rotulos.js";
import { Conexion } from "../nucleo/conexion.js";
import { cuenta, refrescar, tokenDeSesion } from "../nucleo/sesion.js";
import { almacen, juego } from "./estado.js";
import { linea } from "./lineas.js";
import { PAGINA } from "./pagina.js";

/** @import { Eventos, Pregunta, Respuestas } from "mensajes" */

const TOKEN_MUERTO = ["token_invalido", "https_requerido"];

/** @type {Map<string, Set<(evento: any) => void>>} */
const oyentes = new Map();

export const conexion = new Conexion(PAGINA.nodos, {
  saludar,
  preparar: aprenderNombres,
  alCambiar: () => emitir({ evento: "conexion" }),
  alEvento(evento) {
    if (evento.evento === "desplazado") desplazar();
    else emitir(evento);
  },
});

/**
 * Listens to an event of the protocol, or to one of the page's own: `sesion` (the reply of each
 * `reanudar`), `conexion`, and `salida` (the session is over, and the store is about to be emptied).
 * @template {string} N
 * @param {N} nombre
 * @param {(evento: N extends keyof Eventos ? Eventos[N] : any) => void} oyente
 * @param {AbortSignal} [senal] Stops the listening.
 */
export function alEvento(nombre, oyente, senal) {
  if (senal?.aborted) return;
  const suyos = oyentes.get(nombre) ?? new Set();
  oyentes.set(nombre, suyos.add(oyente));
  senal?.addEventListener("abort", () => suyos.delete(oyente));
}

/** @param {import("../nucleo/conexion.js").Evento} evento */
export function emitir(evento) {
  for (const oyente of [...(oyentes.get(evento.evento) ?? [])]) oyente(evento);
}

/**
 * `orden("crear_equipo", ["mi equipo", "#1,#2,#3"])`. An option with no value is left out.
 * @template {string} N
 * @param {N} nombre
 * @param {(string | number)[]} [argumentos]
 * @param {Record<string, string | number | null | undefined>} [opciones]
 * @returns {Promise<N extends keyof Respuestas ? Exclude<Respuestas[N], Pregunta> : any>}
 */
export function orden(nombre, argumentos = [], opciones = {}) {
  return conexion.pedir(linea(nombre, argumentos, opciones));
}

export function colgar() {
  conexion.cerrar();
  emitir({ evento: "salida" });
  almacen.vaciar();
  for (const escritos of Object.values(ESCRITOS)) escritos.clear();
}

function desplazar() {
  colgar();
  emitir({ evento: "desplazado" });
  // After a change of password the web token is dead too, and this shows the sign-in form.
  refrescar();
}

/** @param {(orden: string) => Promise<any>} pedir */
async function saludar(pedir) {
  const web = tokenDeSesion();
  const { acceso } = juego;
  const propio = acceso && acceso.web === web ? acceso.token : null;
  try {
    /** @type {Respuestas["reanudar"]} */
    const sesion = await pedir(`reanudar ${propio ?? web}`);
    almacen.poner({ acceso: { token: sesion.token, web } });
    conexion.conocer(PAGINA.nodos.length ? sesion.nodos : []);
    emitir({ evento: "sesion", ...sesion });
  } catch (error) {
    if (!TOKEN_MUERTO.includes(/** @type {{error: string}} */ (error).error)) throw error;
    desplazar();
  }
}

export function usuario() {
  return cuenta()?.usuario ?? "";
}
