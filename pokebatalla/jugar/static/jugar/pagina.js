// What the server wrote into the page, and what this tab keeps across a reload.

/**
 * @type {{
 *   nodos: string[], origen: string, tipos: string[],
 *   variantes: import("mensajes").DatosDeVariante[], dificultades: string[], rarezas: string[],
 * }}
 */
export const PAGINA = JSON.parse(elemento("pagina").textContent ?? "");

const FORMATO = 1;

/** @param {string} id */
export function elemento(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} nombre
 * @returns {any}
 */
export function recordado(nombre) {
  try {
    const guardado = JSON.parse(sessionStorage.getItem(`pokebatalla.${nombre}`) ?? "null");
    return guardado?.formato === FORMATO ? guardado.valor : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} nombre
 * @param {unknown} valor
 */
export function recordar(nombre, valor) {
  try {
    sessionStorage.setItem(`pokebatalla.${nombre}`, JSON.stringify({ formato: FORMATO, valor }));
  } catch {
    // With storage blocked, a reload starts afresh.
  }
}
