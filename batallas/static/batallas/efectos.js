// Statuses, stages and what a move does, in words.

import { crear } from "../nucleo/dom.js";
import { conSigno, contar, rotulo } from "./nombres.js";
import { tipo } from "./piezas.js";

/** @import { DatosDeEfecto, DatosDeMovimiento, PokemonPublico } from "mensajes" */

/** @type {Record<string, {nombre: string, sigla: string, verbo: string}>} */
export const CONDICIONES = {
  quemadura: { nombre: "Quemado", sigla: "QUE", verbo: "Quema" },
  paralisis: { nombre: "Paralizado", sigla: "PAR", verbo: "Paraliza" },
  veneno: { nombre: "Envenenado", sigla: "VEN", verbo: "Envenena" },
  sueno: { nombre: "Dormido", sigla: "DOR", verbo: "Duerme" },
};

/** @type {Record<string, string>} */
const SIGLAS = { ataque: "Atq", defensa: "Def", velocidad: "Vel" };

/** @param {string} texto A line may break between two effects, and not inside one. */
function sinCortes(texto) {
  return texto.replaceAll(" ", "\u00a0");
}

/** @param {DatosDeEfecto} efecto */
function describirEfecto({ clase, cual, cantidad, probabilidad }) {
  /** @type {Record<string, string>} */
  const textos = {
    condicion: CONDICIONES[cual]?.verbo,
    etapa_propia: `${SIGLAS[cual]} ${conSigno(cantidad)}`,
    etapa_rival: `${SIGLAS[cual]} rival ${conSigno(cantidad)}`,
    curar: `Cura ${cantidad} %`,
    drenar: `Drena ${cantidad} %`,
    retroceso: `Retroceso ${cantidad} %`,
    proteger: "Protege",
  };
  const texto = textos[clase] ?? rotulo(clase);
  return probabilidad < 100 ? `${texto} (${probabilidad} %)` : texto;
}

/**
 * All that a move does besides its damage.
 * @param {DatosDeMovimiento} movimiento
 */
export function efectosDe({ efectos = [], prioridad = 0, usos, usos_restantes: quedan = usos }) {
  const partes = efectos.map(describirEfecto);
  if (prioridad && !efectos.some(({ clase }) => clase === "proteger"))
    partes.push(prioridad > 0 ? "Va primero" : "Va último");
  if (typeof quedan === "number") partes.push(contar(quedan, "uso"));
  return partes.map(sinCortes).join(" · ");
}

/**
 * All that sets a move apart from a plain attack that always hits.
 * @param {DatosDeMovimiento} movimiento
 */
export function notasDe(movimiento) {
  const { precision = 100 } = movimiento;
  const acierto = precision < 100 && sinCortes(`Acierta ${precision} %`);
  return [acierto, efectosDe(movimiento)].filter(Boolean).join(" · ");
}

/** @param {DatosDeMovimiento[]} movimientos */
export function listaDeMovimientos(movimientos) {
  const filas = movimientos.map((movimiento) => {
    const { nombre, poder, precision = 100 } = movimiento;
    const cifras = [
      poder ? sinCortes(`Poder ${poder}`) : "Apoyo",
      precision < 100 && sinCortes(`acierta ${precision} %`),
    ];
    const detalle = [rotulo(movimiento.tipo), ...cifras, efectosDe(movimiento)]
      .filter(Boolean)
      .join(" · ");
    return crear("li", {}, tipo(movimiento.tipo, rotulo(nombre)), crear("small", {}, detalle));
  });
  return crear("ul", { class: "lista-de-movimientos" }, ...filas);
}

/**
 * A short label, which a screen reader says in full.
 * @param {string} breve
 * @param {string} entero
 * @param {Record<string, unknown>} atributos
 */
function marca(breve, entero, atributos) {
  return crear(
    "span",
    { class: "marca-de-estado", role: "img", "aria-label": entero, title: entero, ...atributos },
    breve,
  );
}

/** @param {PokemonPublico} pokemon */
export function marcaDeCondicion({ condicion }, entera = false) {
  if (!condicion) return null;
  const { sigla, nombre } = CONDICIONES[condicion] ?? {
    sigla: rotulo(condicion),
    nombre: rotulo(condicion),
  };
  return marca(entera ? nombre : sigla, nombre, { "data-condicion": condicion });
}

/** @param {PokemonPublico} pokemon */
export function marcasDeEstado(pokemon) {
  const etapas = Object.entries(pokemon.etapas ?? {})
    .filter(([, valor]) => valor)
    .map(([cual, valor]) =>
      marca(`${SIGLAS[cual]} ${conSigno(valor)}`, `${rotulo(cual)} ${conSigno(valor)}`, {
        "data-etapa": valor > 0 ? "sube" : "baja",
      }),
    );
  return [marcaDeCondicion(pokemon, true), ...etapas].filter((una) => una !== null);
}
