// The screens. The one on show is drawn again whenever the player's things, the catalogue or the
// shop change.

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
import { almacen, juego } from "./estado.js";
import { elemento } from "./pagina.js";
import { leerRuta } from "./rutas.js";
import { alEvento, conexion } from "./servidor.js";
import { alActualizar, enSilencio } from "./situacion.js";

/**
 * @import { Hijo } from "../nucleo/controles.js"
 *
 * @typedef {object} Ruta
 * @property {string} argumento
 * @property {URLSearchParams} consulta
 * @property {AbortSignal} senal Aborts when the player leaves the screen.
 * @property {(refresco: () => unknown) => void} alCambiar A screen that holds a filter, a choice or
 *   an animation calls it before its first `await`. `refresco` then runs in place of each redraw.
 *
 * @typedef {object} Pantalla
 * @property {string} titulo
 * @property {(ruta: Ruta) => Hijo[] | Promise<Hijo[]>} pintar
 * @property {string} [pestana] The tab that it belongs under. The first, if left out.
 * @property {string | ((ruta: {argumento: string}) => string)} [volver] Where its back arrow leads.
 * @property {number} [cada] Milliseconds between drawings, for other people's doings.
 */

/** For a `cada`: a pause and a reply together stay within two seconds. */
export const A_MENUDO = 1700;

/** @type {Map<string, Pantalla>} */
const pantallas = new Map();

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

export async function repintar() {
  await juego.visita?.pintar();
}

export function rutaActual() {
  return leerRuta(location.hash);
}

/** @param {string} texto What the tab says in place of the screen's title. Empty it to go back. */
export function titular(texto) {
  almacen.poner({ tituloUrgente: texto });
}

export function dejarPantalla() {
  juego.visita?.salir();
  almacen.poner({ visita: null });
  reemplazar(elemento("pantalla"));
}

/** Draws the screen that the address names, and keeps it true until the player leaves. */
export async function mostrarPantalla() {
  const { nombre, argumento, consulta } = rutaActual();
  const elegida = pantallas.get(nombre);
  if (!elegida) return ir("", { sustituir: true });
  dejarPantalla();
  cerrarDialogos();
  const visita = new AbortController();
  const senal = visita.signal;
  const raiz = elemento("pantalla");
  let pedidas = 0;
  /** @type {(() => unknown) | null} */
  let suRefresco = null;
  const alCambiar = (/** @type {() => unknown} */ refresco) => {
    suRefresco = refresco;
  };
  const pintar = async () => {
    const esta = ++pedidas;
    suRefresco = null;
    /** @type {Hijo[]} */
    let hijos;
    try {
      hijos = await elegida.pintar({ argumento, consulta, senal, alCambiar });
    } catch (error) {
      suRefresco = null;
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
  const refrescar = () => enSilencio(suRefresco ?? pintar);
  almacen.poner({ visita: { salir: () => visita.abort(), pintar } });
  alActualizar(refrescar, senal);
  const { cada } = elegida;
  if (cada) sondear(refrescar, { pausa: cada, si: () => conexion.conectada, senal });
  enmarcar(elegida);
  raiz.dataset.pantalla = nombre;
  await pintar();
}

/** @param {Pantalla} elegida */
function enmarcar({ titulo, pestana = "", volver }) {
  almacen.poner({ tituloDePantalla: titulo });
  elemento("titulo").replaceChildren(ajustado(titulo, "span"));
  elemento("volver").hidden = volver === undefined;
  elemento("volver").setAttribute(
    "href",
    `#/${typeof volver === "function" ? volver(rutaActual()) : volver}`,
  );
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

almacen.observar(["reclamo", "tituloUrgente", "tituloDePantalla"], () => {
  const titulo = juego.reclamo || juego.tituloUrgente || juego.tituloDePantalla || "Jugar";
  document.title = `${titulo} · Pokebatalla`;
});
alEvento("salida", dejarPantalla);
