// The players: as they sign up, and then in order of place. What does not fit takes turns.

import { contar, jugador } from "../../batallas/nombres.js";
import { crear } from "../../nucleo/dom.js";

/** @import { DatosDeTorneo } from "mensajes" */

const POR_PAGINA = 40;
const EN_UNA_COLUMNA = 12;
const MINIMO_DE_FILAS = 9;

/**
 * @template T
 * @param {T[]} todos
 * @param {number} caben
 * @param {number} vuelta Goes up by one every few seconds.
 */
export function tanda(todos, caben, vuelta) {
  const pagina = vuelta % Math.max(1, Math.ceil(todos.length / caben));
  return todos.slice(pagina * caben, (pagina + 1) * caben);
}

/**
 * The newest are those on show: each looks for their name as they join.
 * @param {DatosDeTorneo} torneo
 */
export function apuntados({ clasificacion }) {
  const todos = clasificacion.filter(({ plaza }) => plaza === "activo");
  const nombres = todos
    .slice(-POR_PAGINA)
    .map(({ usuario }) => crear("li", {}, crear("bdi", {}, jugador(usuario))));
  return [
    crear("h2", {}, todos.length ? contar(todos.length, "apuntado") : "Aún no hay nadie"),
    crear("ul", { class: `apuntados ${todos.length > 18 ? "muchos" : ""}` }, ...nombres),
  ];
}

/**
 * @param {DatosDeTorneo} torneo
 * @param {number} vuelta
 */
export function clasificacion(torneo, vuelta) {
  const todos = torneo.clasificacion.filter(({ plaza }) => plaza !== "expulsado");
  const jugando = new Set(torneo.en_juego.flatMap((c) => (c.id_batalla ? c.jugadores : [])));
  const columnas = todos.length > EN_UNA_COLUMNA ? 2 : 1;
  const filas = Math.max(MINIMO_DE_FILAS, Math.ceil(Math.min(todos.length, POR_PAGINA) / columnas));
  const lineas = tanda(todos, POR_PAGINA, vuelta).map(
    ({ puesto, usuario, puntos, desempate, plaza }) =>
      crear(
        "li",
        { "data-plaza": plaza, "data-puesto": puntos > 0 && puesto },
        crear("span", { class: "lugar" }, puesto),
        crear("bdi", {}, jugador(usuario)),
        jugando.has(usuario) &&
          crear("i", { class: "jugando", role: "img", "aria-label": "juega" }),
        crear("b", {}, puntos, crear("span", { class: "solo-lector" }, " puntos")),
        torneo.estado === "terminado" &&
          crear("small", {}, crear("span", { class: "solo-lector" }, "desempate "), desempate),
      ),
  );
  const style = `--columnas: ${columnas}; --filas: ${filas}`;
  const titulo = () => crear("span", {}, crear("b", {}, "Puntos"), " y desempate");
  const titulos = { class: "columnas", "aria-hidden": "true" };
  return [
    torneo.estado === "terminado" &&
      crear("p", titulos, ...Array.from({ length: columnas }, titulo)),
    crear("ol", { class: "posiciones", style }, ...lineas),
  ];
}
