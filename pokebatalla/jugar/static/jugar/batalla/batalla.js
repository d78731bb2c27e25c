// Which battle is on screen. One that runs covers every other screen, and so does its result.

import { cerrarDialogos, ignorarToques } from "../../nucleo/controles.js";
import { avisar } from "../../nucleo/dom.js";
import { rutaActual, titular } from "../navegacion.js";
import { elemento, recordado, recordar } from "../pagina.js";
import { alEvento, emitir, orden, usuario } from "../servidor.js";
import { Combate } from "./combate.js";
import { pantallaFinal, tituloDelFinal } from "./final.js";

/**
 * @import { FinVisto } from "./final.js"
 * @import { VistaEnJuego } from "./relato.js"
 */

const RUTA = "#/batalla";
// Screens that make no sense to come back to.
const DE_PASO = ["batalla", "sala", "unirse", "sobre", "entrar"];
const ESPERA_DEL_FIN = 1500;

/**
 * What outlives a reload: the battle that was running, or the result that is still on show.
 * @type {{usuario: string, id: number, vuelta: string, fin?: FinVisto} | null}
 */
let abierta = recordado("batalla");
/** @type {Combate | null} */
let combate = null;
/** @type {Set<number>} */
const terminadas = new Set();

export function hayBatalla() {
  return elemento("batalla").hasChildNodes();
}

/**
 * @param {number} id
 * @param {FinVisto} [fin]
 */
function anotar(id, fin) {
  const vuelta = DE_PASO.includes(rutaActual().nombre) ? abierta?.vuelta : location.hash;
  abierta = { usuario: usuario(), id, vuelta: vuelta || "#/", fin };
  recordar("batalla", abierta);
  // Its own entry, so that Back stays on this page and the battle with it.
  if (location.hash !== RUTA) history.pushState(null, "", RUTA);
}

/** @param {HTMLElement} contenido */
function mostrar(contenido) {
  cerrarDialogos();
  ignorarToques(450);
  elemento("batalla").replaceChildren(contenido);
  emitir({ evento: "batalla" });
}

function retirar() {
  combate?.cerrar();
  combate = null;
  elemento("batalla").replaceChildren();
  titular("");
}

function olvidar() {
  if (location.hash === RUTA) history.replaceState(null, "", abierta?.vuelta ?? "#/");
  abierta = null;
  recordar("batalla", null);
  retirar();
  emitir({ evento: "batalla" });
}

/** @param {VistaEnJuego} vista */
function ver(vista) {
  if (terminadas.has(vista.id_batalla)) return;
  if (combate?.id === vista.id_batalla) return combate.ver(vista);
  combate?.cerrar();
  combate = new Combate(vista);
  anotar(vista.id_batalla);
  combate.ver(vista);
  mostrar(combate.raiz);
  combate.enfocar();
  if (vista.evento === "inicio" && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(120);
}

/** @param {FinVisto} fin */
function terminar(fin) {
  if (terminadas.has(fin.id_batalla)) return;
  terminadas.add(fin.id_batalla);
  if (combate && !combate.terminado && combate.id > fin.id_batalla) return;
  anotar(fin.id_batalla, fin);
  const mostrarElFinal = () => {
    retirar();
    mostrar(pantallaFinal(fin, olvidar));
    titular(tituloDelFinal(fin));
    elemento("batalla").querySelector("h1")?.focus();
  };
  if (combate?.id === fin.id_batalla) combate.terminar(fin, mostrarElFinal);
  else mostrarElFinal();
}

/**
 * The server sends a missed `fin`, unless a console got it, or the browser took it for a page
 * that was asleep and never woke. Then the replay tells how it ended.
 * @param {number} id
 */
async function averiguarElFin(id) {
  if (abierta?.id !== id || abierta.fin) return;
  const repeticion = await orden("repeticion", [id]).catch(() => null);
  if (abierta?.id !== id || abierta.fin) return;
  if (repeticion?.fin) terminar({ ...repeticion.fin, id_batalla: id, sucesos: [] });
  else olvidar();
}

alEvento("sesion", ({ id_batalla: enCurso }) => {
  if (combate?.id !== enCurso) combate?.descartarAcciones();
  if (abierta?.usuario !== usuario()) abierta = null;
  if (enCurso || !abierta) return;
  const { id, fin } = abierta;
  if (fin) terminar(fin);
  else setTimeout(() => averiguarElFin(id), ESPERA_DEL_FIN);
});
alEvento("salida", () => {
  terminadas.clear();
  retirar();
});
for (const nombre of ["inicio", "turno", "estado"]) alEvento(nombre, ver);
alEvento("fin", terminar);
alEvento("reloj", (evento) => combate?.ponerReloj(evento));
alEvento("ausente", ({ segundos }) => combate?.ponerAusencia(segundos));
alEvento("regreso", () => combate?.ponerAusencia(0));
alEvento("mensaje", ({ texto }) => combate?.oir(texto));
// A phone that wakes hands over old events, whose seconds have run meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || combate?.preguntar());
addEventListener("keydown", (evento) => combate?.pulsar(evento));
addEventListener("hashchange", () => {
  if (!hayBatalla() || location.hash === RUTA) return;
  if (!combate || combate.terminado) return olvidar();
  history.pushState(null, "", RUTA);
  avisar("La batalla sigue. Para dejarla, ríndete en el menú.");
});
