// How a tournament is put in words, on the projector and in the game alike.

import { contar, jugador, rotulo } from "../batallas/nombres.js";
import { crear } from "../nucleo/dom.js";
import { horaDentroDe } from "./plan.js";

/** @import { DatosDeCruce, DatosDeTorneo, FilaDeTorneo, LugarEnTorneo, MarchaDeTorneo, ResumenDeTorneo } from "mensajes" */

const ULTIMAS_RONDAS = ["Final", "Semifinales", "Cuartos", "Octavos"];
/** @type {Record<string, string>} */
const ESTADOS = {
  inscripcion: "Inscripción abierta",
  en_curso: "En curso",
  pausado: "En pausa",
  terminado: "Terminado",
  cancelado: "Cancelado",
};
/** @type {Record<string, string>} */
const MOTIVOS = {
  nula: "batalla nula",
  ausencia: "por ausencia",
  expulsion: "por expulsión",
  corregido: "corregido",
  anulado: "batalla anulada",
  interrumpido: "sin terminar",
};

/** @param {ResumenDeTorneo} torneo */
export function cerrado({ estado }) {
  return estado === "terminado" || estado === "cancelado";
}

/** A continuous one that pairs nobody any more. @param {MarchaDeTorneo} torneo */
export function sinTiempo({ sistema, segundos }) {
  return sistema === "continuo" && segundos === 0;
}

/** @param {MarchaDeTorneo} torneo */
export function admiteJugadores(torneo) {
  if (torneo.estado === "inscripcion") return true;
  return !(cerrado(torneo) || sinTiempo(torneo) || torneo.sistema === "eliminatoria");
}

/** @param {LugarEnTorneo} lugar */
export function sigueJugando({ situacion }) {
  return !["eliminado", "retirado", "ausente", "expulsado", "fin"].includes(situacion);
}

/**
 * @param {MarchaDeTorneo} torneo
 * @param {LugarEnTorneo | null} lugar Null for someone who only watches.
 */
export function esperaOtraRonda({ sistema, segundos }, lugar) {
  return sistema !== "continuo" && segundos !== null && (!lugar || sigueJugando(lugar));
}

/** @param {DatosDeTorneo} torneo */
export function comoMuyTarde({ estado, como_mucho: segundos }) {
  if (segundos === null) return "";
  const cuando = `caba como muy tarde a las ${horaDentroDe(segundos)}.`;
  return estado === "en_curso"
    ? `A${cuando}`
    : `Si ${estado === "pausado" ? "sigue" : "empieza"} ya, a${cuando}`;
}

/** What a finished one's result is called: a knockout may have no champion. @param {MarchaDeTorneo} torneo */
export function campeon({ podio: [primero] }) {
  return primero?.puesto === 1 ? jugador(primero.usuario) : "";
}

/**
 * @param {ResumenDeTorneo} torneo
 * @param {number} ronda
 */
export function nombreDeRonda({ sistema, total_rondas: total }, ronda) {
  const propio = sistema === "eliminatoria" && ULTIMAS_RONDAS[(total ?? 0) - ronda];
  return propio || `Ronda ${ronda} de ${total}`;
}

/** @param {ResumenDeTorneo} torneo */
export function comoVa(torneo) {
  const porRondas = torneo.estado === "en_curso" && torneo.ronda && torneo.total_rondas;
  return porRondas ? nombreDeRonda(torneo, torneo.ronda) : ESTADOS[torneo.estado];
}

/** @param {ResumenDeTorneo} torneo */
export function condiciones({ sistema, variante, minutos, inscritos, grupo }) {
  return [
    rotulo(sistema),
    minutos && contar(minutos, "minuto"),
    rotulo(variante),
    contar(inscritos, "jugador", "jugadores"),
    grupo,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {DatosDeCruce} cruce */
export function enfrentados({ jugadores }) {
  return jugadores.map(jugador).join(" – ");
}

/** @param {DatosDeCruce} cruce */
export function resultado({ terminada, ganador, motivo, id_batalla, jugadores }) {
  if (!terminada) return id_batalla ? "En juego" : "Por empezar";
  if (jugadores.length === 1) return ganador ? "Descansa" : "Descansa, sin punto";
  const nota = MOTIVOS[motivo ?? ""];
  return `${ganador ? `Gana ${jugador(ganador)}` : "Nadie suma"}${nota ? ` (${nota})` : ""}`;
}

/** @param {FilaDeTorneo[]} mejores */
export function podio(mejores) {
  const escalones = mejores.map(({ puesto, usuario, puntos }) =>
    crear(
      "li",
      { "data-puesto": puesto },
      crear("bdi", { style: `--letras: ${usuario.length}` }, jugador(usuario)),
      crear(
        "p",
        {},
        crear("b", { class: "cartel" }, `${puesto}.º`),
        crear("small", {}, contar(puntos, "punto")),
      ),
    ),
  );
  return crear("ol", { class: "podio", "aria-label": "Podio" }, ...escalones);
}
