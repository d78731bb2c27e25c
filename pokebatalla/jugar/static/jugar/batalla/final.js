// How a battle ended, what it paid, and what to do next.

import {
  conSigno,
  contar,
  esBot,
  jugador,
  rotulo,
  TIPOS_DE_ESPECIE,
} from "../../batallas/nombres.js";
import { insignia } from "../../batallas/piezas.js";
import { ajustado, boton, enlace } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { juego } from "../estado.js";
import { botonesDeModeracion } from "../moderacion.js";
import { PAGINA } from "../pagina.js";
import { orden, usuario } from "../servidor.js";
import { actualizar, alActualizar } from "../situacion.js";

/**
 * @import { Hijo } from "../../nucleo/controles.js"
 * @import { EventoFin, ProgresoDePokemon, Recompensa } from "mensajes"
 *
 * @typedef {Omit<EventoFin, "evento" | "recompensa" | "enlace"> & Partial<EventoFin>} FinVisto The
 *   `fin` event, or as much of it as a replay tells.
 */

/** @type {((fin: FinVisto) => Hijo)[]} */
const continuaciones = [];

/** @param {(fin: FinVisto) => Hijo} continuacion What it returns takes the rematch button's place. */
export function trasLaBatalla(continuacion) {
  continuaciones.push(continuacion);
}

/** @param {FinVisto} fin */
export function tituloDelFinal({ ganador }) {
  if (!ganador) return "Batalla nula";
  return ganador === usuario() ? "¡Victoria!" : "Derrota";
}

/**
 * @param {FinVisto} fin
 * @param {string} rival
 */
function explicacion({ ganador, motivo, por, turnos }, rival) {
  const duracion = contar(turnos, "turno");
  if (!ganador) return `Sin ganador tras ${duracion}.`;
  const gano = ganador === usuario();
  if (motivo === "rendicion") return gano ? `${rival} se rindió.` : `Te rendiste ante ${rival}.`;
  if (motivo === "tiempo")
    return `Se acabó el tiempo, y ${gano ? `tenías más ${por} que ${rival}` : `${rival} tenía más ${por}`}.`;
  if (motivo === "abandono")
    return gano
      ? `${rival} dejó de jugar y no volvió.`
      : `Dejaste de jugar y no volviste a tiempo. Gana ${rival}.`;
  return gano ? `Venciste a ${rival} en ${duracion}.` : `${rival} te venció en ${duracion}.`;
}

/** @param {number} monedas */
function tienes(monedas) {
  return `Tienes ${monedas.toLocaleString("es")}`;
}

// A result stays on show while the admin or another game changes the coins.
alActualizar(() => {
  const saldo = document.querySelector(".premios > :first-child > :last-child");
  if (juego.situacion !== "batalla") saldo?.replaceChildren(tienes(juego.monedas));
});

/**
 * @param {Recompensa} recompensa
 * @param {string} variante
 */
function premios({ monedas, saldo, elo, elo_nuevo, xp, pokemon }, variante) {
  const suben = pokemon.filter(({ nivel_anterior }) => nivel_anterior < PAGINA.nivel_maximo);
  const aQuien =
    suben.length < pokemon.length ? `Hasta el nivel ${PAGINA.nivel_maximo}` : "A cada uno";
  /** @type {(nombre: string, cambio: number, pie: string) => Node} */
  const premio = (nombre, cambio, pie) =>
    crear(
      "div",
      {},
      crear("dt", {}, nombre),
      ajustado(conSigno(cambio), "dd"),
      crear("dd", {}, pie),
    );
  return crear(
    "dl",
    { class: "premios" },
    premio("Monedas", monedas, tienes(saldo)),
    elo !== 0 && premio("Elo", elo, `${elo_nuevo} en ${rotulo(variante).toLowerCase()}`),
    xp > 0 && suben.length > 0 && premio("XP", xp, aQuien),
  );
}

/** @param {string} especie */
function insigniaDe(especie) {
  return insignia({ especie, tipos: TIPOS_DE_ESPECIE[especie] ?? ["normal"] });
}

/** @param {ProgresoDePokemon} progreso */
function avance({ especie, especie_anterior: anterior, nivel, nivel_anterior: nivelAnterior }) {
  const evoluciono = especie !== anterior;
  return crear(
    "li",
    { class: evoluciono ? "evolucion" : "" },
    crear("span", { class: "retratos" }, evoluciono && insigniaDe(anterior), insigniaDe(especie)),
    crear("b", {}, rotulo(especie)),
    crear(
      "small",
      { class: nivel > nivelAnterior ? "sube" : "" },
      nivel > nivelAnterior ? `Nv. ${nivelAnterior} → ${nivel}` : `Nv. ${nivel}`,
    ),
    evoluciono && crear("small", { class: "sello" }, `¡${rotulo(anterior)} evolucionó!`),
  );
}

/**
 * @param {FinVisto} fin
 * @param {() => void} seguir
 */
export function pantallaFinal(fin, seguir) {
  const rival = fin.jugadores.find((uno) => uno !== usuario()) ?? "";
  const { recompensa } = fin;
  const revancha = () => orden("revancha").then(actualizar);
  const propia = continuaciones.map((continuacion) => continuacion(fin)).find(Boolean);
  const enPie = fin.sobrevivientes.map((uno) =>
    crear(
      "li",
      {},
      insignia(uno),
      crear("b", {}, rotulo(uno.especie)),
      crear("small", {}, fin.ganador === usuario() ? "En pie" : "Del rival"),
    ),
  );
  const pokemon = recompensa?.pokemon.length ? recompensa.pokemon.map(avance) : enPie;
  return crear(
    "div",
    { class: "final", "data-gana": fin.ganador === usuario() },
    crear(
      "header",
      {},
      crear(
        "h1",
        { tabindex: -1, "aria-describedby": "explicacion" },
        ajustado(tituloDelFinal(fin), "span"),
      ),
      crear("p", { id: "explicacion" }, explicacion(fin, jugador(rival))),
    ),
    pokemon.length > 0 && crear("ul", { class: "avances" }, ...pokemon),
    recompensa?.sin_premio
      ? crear("p", { class: "aviso" }, recompensa.sin_premio)
      : recompensa && premios(recompensa, fin.variante),
    !recompensa &&
      crear("p", { class: "tenue" }, "Terminó mientras no estabas. Lo que ganaste ya es tuyo."),
    crear(
      "footer",
      {},
      propia ?? boton("Revancha", revancha, "primario grande"),
      enlace("Análisis", `analisis/${fin.id_batalla}`),
      enlace("Repetición", `mirar/${fin.id_batalla}`),
      boton("Seguir", seguir),
      !esBot(rival) && crear("p", { class: "fila" }, ...botonesDeModeracion(rival)),
    ),
  );
}
