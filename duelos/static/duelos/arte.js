// The drawings. A sheet in arte/ is a palette and rows of its signs; "." is transparent.

import { crear } from "../nucleo/dom.js";

const hojas = new Map();

function pintar(filas, colores) {
  const imagen = new ImageData(filas[0].length, filas.length);
  filas.forEach((fila, y) => {
    for (let x = 0; x < imagen.width; x++) {
      if (colores[fila[x]]) imagen.data.set(colores[fila[x]], 4 * (y * imagen.width + x));
    }
  });
  const lienzo = crear("canvas", { width: imagen.width, height: imagen.height });
  lienzo.getContext("2d").putImageData(imagen, 0, 0);
  return lienzo;
}

async function leer(ruta) {
  const respuesta = await fetch(new URL(`arte/${ruta}.json`, import.meta.url));
  const { paleta, dibujos, ...hoja } = await respuesta.json();
  const colores = {};
  for (const [signo, color] of Object.entries(paleta)) {
    colores[signo] = [...color.match(/\w\w/g).map((par) => parseInt(par, 16)), 255];
  }
  for (const [nombre, filas] of Object.entries(dibujos)) hoja[nombre] = pintar(filas, colores);
  return hoja;
}

function cargar(ruta) {
  if (!hojas.has(ruta)) {
    const pedida = leer(ruta).catch(() => {
      hojas.delete(ruta);
      throw new Error(`No se pudo cargar el dibujo ${ruta}. Comprueba tu red y vuelve a entrar.`);
    });
    hojas.set(ruta, pedida);
  }
  return hojas.get(ruta);
}

export const cargarEpoca = (nombre) => cargar(`epocas/${nombre}`);
export const cargarFigura = (nombre) => cargar(`figuras/${nombre}`);
export const ICONOS = await cargar("iconos");

/** A drawing, or a part of it, as an element of the page. */
export function lamina(dibujo, [x, y, width, height] = [0, 0, dibujo.width, dibujo.height]) {
  const lienzo = crear("canvas", { width, height, class: "lamina", "aria-hidden": "true" });
  lienzo.getContext("2d").drawImage(dibujo, -x, -y);
  return lienzo;
}

export function insignia(elemento) {
  return crear("span", { class: "insignia", "data-elemento": elemento }, lamina(ICONOS[elemento]), elemento);
}

const siluetas = new WeakMap();

/** The drawing's shape in one flat colour. */
export function silueta(dibujo, color) {
  if (!siluetas.has(dibujo)) siluetas.set(dibujo, {});
  const suyas = siluetas.get(dibujo);
  if (!suyas[color]) {
    const pincel = (suyas[color] = lamina(dibujo)).getContext("2d");
    pincel.globalCompositeOperation = "source-in";
    pincel.fillStyle = color;
    pincel.fillRect(0, 0, dibujo.width, dibujo.height);
  }
  return suyas[color];
}

/** Draws with the middle of its base at x, y, on whole pixels. */
export function plantar(pincel, dibujo, x, y, espejo = false) {
  pincel.save();
  pincel.translate(Math.round(x), Math.round(y));
  if (espejo) pincel.scale(-1, 1);
  pincel.drawImage(dibujo, -(dibujo.width >> 1), -dibujo.height);
  pincel.restore();
}

/** A filled ellipse with hard edges, which the canvas's own would blur. */
export function ovalo(pincel, x, y, radioX, radioY, color) {
  pincel.fillStyle = color;
  for (let fila = -radioY; fila < radioY; fila++) {
    const mitad = Math.round(radioX * Math.sqrt(1 - ((fila + 0.5) / radioY) ** 2));
    pincel.fillRect(Math.round(x) - mitad, Math.round(y) + fila, 2 * mitad, 1);
  }
}

export const SOMBRA = "rgb(27 18 38 / 28%)";
