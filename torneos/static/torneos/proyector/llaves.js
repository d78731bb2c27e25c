// The knockout bracket, from the round in play onwards: a whole one of 64 could not be read.

import { jugador } from "../../batallas/nombres.js";
import { crear } from "../../nucleo/dom.js";
import { tanda } from "./clasificacion.js";

/** @import { DatosDeTorneo } from "mensajes" */

const MESAS_EN_UN_ARBOL = 8;
const LLAVES_POR_PAGINA = 8;

/**
 * @param {DatosDeTorneo} torneo
 * @param {number} vuelta
 */
export function llaves({ rondas, total_rondas }, vuelta) {
  const total = total_rondas ?? rondas.length;
  const mesas = rondas.map((ronda) => new Map(ronda.map((cruce) => [cruce.mesa, cruce])));
  /** @type {(ronda: number, mesa: number) => import("mensajes").DatosDeCruce | undefined} */
  const cruceDe = (ronda, mesa) => mesas[ronda - 1]?.get(mesa);
  const primera = Math.max(1, Math.min(rondas.length, total - 2));
  const entero = 2 ** (total - primera) <= MESAS_EN_UN_ARBOL;
  const ultima = Math.min(total, primera + (entero ? 2 : 1));

  /** @type {(ronda: number, mesa: number) => HTMLElement} */
  const caja = (ronda, mesa) => {
    const cruce = cruceDe(ronda, mesa);
    const llegan = [0, 1].map((lado) => cruceDe(ronda - 1, 2 * mesa + lado)?.ganador);
    const nombres = ronda === 1 ? (cruce?.jugadores ?? []) : llegan;
    const lineas = (ronda === 1 && nombres.length === 1 ? [0] : [0, 1]).map((lado) => {
      const usuario = nombres[lado];
      const decidido = usuario && cruce?.terminada && cruce.motivo !== "interrumpido";
      const suerte = decidido && (cruce.ganador === usuario ? "pasa" : "cae");
      return crear(
        "p",
        { class: suerte || null },
        crear("bdi", {}, usuario ? jugador(usuario) : ""),
      );
    });
    const enJuego = cruce?.id_batalla && !cruce.terminada;
    return crear("div", { class: `partido ${enJuego ? "en-juego" : ""}` }, ...lineas);
  };
  /** @type {(ronda: number, mesa: number) => HTMLElement} */
  const rama = (ronda, mesa) =>
    crear(
      "div",
      { class: "rama", style: `--fondo-de-rama: ${ronda - primera}` },
      ronda > primera &&
        crear(
          "div",
          { class: "previas" },
          rama(ronda - 1, 2 * mesa),
          rama(ronda - 1, 2 * mesa + 1),
        ),
      caja(ronda, mesa),
    );

  // In a large first round, a branch of byes alone has nothing to show yet.
  const raices = [...Array(2 ** (total - ultima)).keys()].filter(
    (mesa) =>
      entero || [0, 1].some((lado) => cruceDe(primera, 2 * mesa + lado)?.jugadores.length === 2),
  );
  const columnas = entero ? 1 : 2;
  const visibles = tanda(raices, LLAVES_POR_PAGINA, vuelta);
  const grupos = Math.ceil(Math.min(raices.length, LLAVES_POR_PAGINA) / columnas);
  const filas = Math.max(8, grupos * 2 ** (ultima - primera + 1));
  const style = `--columnas: ${columnas}; --filas: ${filas}`;
  return [crear("div", { class: "llaves", style }, ...visibles.map((mesa) => rama(ultima, mesa)))];
}
