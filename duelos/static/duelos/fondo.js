// An era's backdrop, fitted to any screen.

import { ciclo } from "./ambiente.js";

const ANCHO = 256;
const SITIO_PARA_DOS = 130;
export const ALTURA_DEL_SUELO = 14;

export function escalaDeFondo(ancho, alto) {
  const cabe = Math.floor(Math.min(ancho, alto) / SITIO_PARA_DOS);
  return Math.min(Math.max(Math.ceil(ancho / ANCHO), cabe), Math.floor(alto / 96));
}

/** It repeats sideways, and its first and last rows stretch. Feet go on the row `suelo`. */
export function pintarFondo(pincel, fondo, { ancho, alto }, { corrido = 0, suelo }) {
  const { width, height } = fondo;
  const y = suelo + ALTURA_DEL_SUELO - height;
  for (let x = ciclo(((ancho - width) >> 1) - corrido, width) - width; x < ancho; x += width) {
    if (y > 0) pincel.drawImage(fondo, 0, 0, 1, 1, x, 0, width, y);
    pincel.drawImage(fondo, 0, height - 1, 1, 1, x, y + height, width, alto);
    pincel.drawImage(fondo, x, y);
  }
}
