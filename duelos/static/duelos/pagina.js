// What every screen takes from the page: its elements, the rules and the browser's memory.

import { cuenta } from "../nucleo/sesion.js";

const FORMATO = 1;
const SIN_MOVIMIENTO = matchMedia("(prefers-reduced-motion: reduce)");

export const $ = (id) => document.getElementById(id);
export const REGLAS = JSON.parse($("reglas").textContent);
export const enCalma = () => SIN_MOVIMIENTO.matches;

/** A key that is ours to read: not a shortcut of the browser, nor typed into the sign-in dialog. */
export function teclaDeJuego(evento) {
  return !(evento.ctrlKey || evento.metaKey || evento.altKey || evento.target.closest?.("dialog"));
}

// Only conveniences are kept here, such as where the player stood. Progress is the server's.
const llave = (nombre) => `pokebatalla.duelos.${cuenta()?.usuario ?? ""}.${nombre}`;

export function recordar(nombre, valor) {
  try {
    if (valor == null) localStorage.removeItem(llave(nombre));
    else localStorage.setItem(llave(nombre), JSON.stringify({ formato: FORMATO, valor }));
  } catch {
    // With storage blocked, a reload starts the map again.
  }
}

export function recordado(nombre) {
  try {
    const guardado = JSON.parse(localStorage.getItem(llave(nombre)));
    return guardado?.formato === FORMATO ? guardado.valor : null;
  } catch {
    return null;
  }
}
