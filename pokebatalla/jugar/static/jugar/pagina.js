// What the server wrote into the page.

/**
 * @type {{
 *   nodos: string[], origen: string, tipos: string[], nivel_maximo: number,
 *   variantes: import("mensajes").DatosDeVariante[], dificultades: string[], rarezas: string[],
 * }}
 */
export const PAGINA = JSON.parse(elemento("pagina").textContent ?? "");

/** @param {string} id */
export function elemento(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
