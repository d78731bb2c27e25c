// What the server wrote into the page, and two ways of wording it.

import { crear } from "../nucleo/dom.js";

/**
 * @typedef {object} Nivel
 * @property {number} numero
 * @property {string} titulo
 * @property {string} rival
 * @property {number} meta
 * @property {string[]} enunciado
 * @property {string[]} pistas
 */

/** @param {string} id */
export function el(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @type {{
 *   niveles: Nivel[],
 *   campos: Record<string, string>,
 *   vistas: Record<string, object>,
 *   topes: {archivos: number, kb: number, subida: number, larga: number},
 * }}
 */
export const PAGINA = JSON.parse(el("datos").textContent ?? "");

/** @param {string} texto What is between backticks is code. */
export function conCodigo(texto) {
  return texto.split("`").map((trozo, n) => (n % 2 ? crear("code", {}, trozo) : trozo));
}

/** @param {number} parte From 0 to 1. */
export function porciento(parte) {
  return `${(100 * parte).toLocaleString("es", { maximumFractionDigits: 1 })}\u00a0%`;
}
