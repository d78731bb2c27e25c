// The screens, and the address of each: `#/nombre/argumento?consulta`.

import {
  ajustado,
  boton,
  cerrarDialogos,
  enlace,
  ignorarToques,
  reemplazar,
  vacio,
} from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { explicar } from "../nucleo/errores.js";
import { sondear } from "../nucleo/sondeo.js";
import { elemento } from "./pagina.js";
import { alEvento, conexion } from "./servidor.js";

/**
 * @import { Hijo } from "../nucleo/controles.js"
 *
 * @typedef {object} Ruta
 * @property {string} argumento
 * @property {URLSearchParams} consulta
 * @property {AbortSignal} senal Aborts when the player leaves the screen.
 *
 * @typedef {object} Pantalla
 * @property {string} titulo
 * @property {(ruta: Ruta) => Hijo[] | Promise<Hijo[]>} pintar
 * @property {string} [pestana] The tab that it belongs under. The first, if left out.
 * @property {string} [volver] Where its back arrow leads.
 * @property {string[]} [eventos] Each of these draws it again.
 * @property {number} [cada] Milliseconds between drawings, for what no event announces.
 */

/** @type {Map<string, Pantalla>} */
const pantallas = new Map();
let visita = new AbortController();
/** @type {() => Promise<void>} */
let pintarLaActual = async () => {};
let tituloDePantalla = "";
let tituloUrgente = "";
let reclamo = "";

/**
 * @param {string} nombre
 * @param {Pantalla} definicion
 */
export function pantalla(nombre, definicion) {
  pantallas.set(nombre, definicion);
}

/**
 * @param {string} ruta
 * @param {{sustituir?: boolean}} [opciones] With `sustituir`, Back skips the present screen.
 */
export function ir(ruta, { sustituir = false } = {}) {
  if (location.hash === `#/${ruta}`) repintar();
  else if (sustituir) location.replace(`#/${ruta}`);
  else location.assign(`#/${ruta}`);
}

export function repintar() {
  return pintarLaActual();
}

export function rutaActual() {
  const [camino, ...resto] = location.hash.replace(/^#\/?/, "").split("?");
  const [nombre, argumento = ""] = camino.split("/");
  // Unlike `decodeURIComponent`, this takes a link that was cut short.
  const legible = new URLSearchParams(`a=${argumento}`).get("a") ?? "";
  return { nombre, argumento: legible, consulta: new URLSearchParams(resto.join("?")) };
}

/** @param {string} texto What the tab says in place of the screen's title. Empty it to go back. */
export function titular(texto) {
  tituloUrgente = texto;
  document.title = `${reclamo || texto || tituloDePantalla || "Jugar"} · Pokebatalla`;
}

/** @param {string} texto Someone waits for an answer: it goes over any title, until emptied. */
export function reclamar(texto) {
  reclamo = texto;
  titular(tituloUrgente);
}

export function dejarPantalla() {
  visita.abort();
  pintarLaActual = async () => {};
  reemplazar(elemento("pantalla"));
}

/** Draws the screen that the address names. */
export async function mostrarPantalla() {
  const { nombre, argumento, consulta } = rutaActual();
  const elegida = pantallas.get(nombre);
  if (!elegida) return ir("", { sustituir: true });
  dejarPantalla();
  cerrarDialogos();
  visita = new AbortController();
  const senal = visita.signal;
  const raiz = elemento("pantalla");
  let pedidas = 0;
  const pintar = async () => {
    const esta = ++pedidas;
    /** @type {Hijo[]} */
    let hijos;
    try {
      hijos = await elegida.pintar({ argumento, consulta, senal });
    } catch (error) {
      const salidas = crear(
        "p",
        { class: "fila" },
        boton("Reintentar", repintar),
        enlace("Ir al inicio", ""),
      );
      hijos = [vacio("No se pudo abrir", explicar(error), salidas)];
    }
    if (esta === pedidas && !senal.aborted) reemplazar(raiz, ...hijos);
  };
  pintarLaActual = pintar;
  for (const evento of elegida.eventos ?? []) alEvento(evento, pintar, senal);
  if (elegida.cada) sondear(pintar, { pausa: elegida.cada, si: () => conexion.conectada, senal });
  enmarcar(elegida);
  raiz.dataset.pantalla = nombre;
  await pintar();
}

/** @param {Pantalla} elegida */
function enmarcar({ titulo, pestana = "", volver }) {
  tituloDePantalla = titulo;
  elemento("titulo").replaceChildren(ajustado(titulo, "span"));
  titular(tituloUrgente);
  elemento("volver").hidden = volver === undefined;
  elemento("volver").setAttribute("href", `#/${volver}`);
  for (const pestanaVisible of elemento("pestanas").querySelectorAll("a[href^='#']")) {
    pestanaVisible.setAttribute(
      "aria-current",
      `${pestanaVisible.getAttribute("href") === `#/${pestana}`}`,
    );
  }
  scrollTo(0, 0);
  elemento("titulo").focus({ preventScroll: true });
  ignorarToques(200);
}
