// Which battle is on screen. One that runs covers every other screen, and so does its result.

import { cerrarDialogos, ignorarToques } from "../../nucleo/controles.js";
import { avisar } from "../../nucleo/dom.js";
import { almacen, juego } from "../estado.js";
import { rutaActual, titular } from "../navegacion.js";
import { elemento } from "../pagina.js";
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
// A battle's buttons appear exactly where those of a problem were.
const SIN_TOQUES_TRAS_UN_ENSAYO = 1200;

export function hayBatalla() {
  return elemento("batalla").hasChildNodes();
}

/**
 * @param {number} id
 * @param {FinVisto} [fin]
 */
function anotar(id, fin) {
  const vuelta = DE_PASO.includes(rutaActual().nombre) ? juego.batalla?.vuelta : location.hash;
  almacen.poner({ batalla: { usuario: usuario(), id, vuelta: vuelta || "#/", fin } });
  // Its own entry, so that Back stays on this page and the battle with it.
  if (location.hash !== RUTA) history.pushState(null, "", RUTA);
}

/** @param {HTMLElement} contenido */
function mostrar(contenido) {
  cerrarDialogos();
  elemento("avisos").replaceChildren();
  ignorarToques(450);
  elemento("batalla").replaceChildren(contenido);
  emitir({ evento: "batalla" });
}

function retirar() {
  juego.combate?.cerrar();
  almacen.poner({ combate: null });
  elemento("batalla").replaceChildren();
  titular("");
}

function olvidar() {
  if (location.hash === RUTA) history.replaceState(null, "", juego.batalla?.vuelta ?? "#/");
  almacen.poner({ batalla: null });
  retirar();
  emitir({ evento: "batalla" });
}

/** @param {VistaEnJuego} vista */
function ver(vista) {
  if (juego.terminadas.includes(vista.id_batalla)) return;
  if (juego.combate?.id === vista.id_batalla) return juego.combate.ver(vista);
  juego.combate?.cerrar();
  const interrumpe = elemento("pantalla").querySelector(".ensayo");
  const combate = new Combate(vista);
  almacen.poner({ combate });
  anotar(vista.id_batalla);
  combate.ver(vista);
  mostrar(combate.raiz);
  combate.enfocar();
  if (interrumpe) {
    ignorarToques(SIN_TOQUES_TRAS_UN_ENSAYO);
    avisar("¡Empieza tu batalla! Esta es de verdad.");
  }
  if (vista.evento === "inicio" && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(120);
}

/** @param {FinVisto} fin */
function terminar(fin) {
  const { combate, terminadas } = juego;
  if (terminadas.includes(fin.id_batalla)) return;
  almacen.poner({ terminadas: [...terminadas, fin.id_batalla] });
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
  const sinFin = () => juego.batalla?.id === id && !juego.batalla.fin;
  if (!sinFin()) return;
  const repeticion = await orden("repeticion", [id]).catch(() => null);
  if (!sinFin()) return;
  if (!repeticion?.fin) return olvidar();
  terminar({ ...repeticion.fin, id_batalla: id, proposito: repeticion.proposito, sucesos: [] });
}

alEvento("sesion", ({ id_batalla: enCurso }) => {
  if (juego.combate?.id !== enCurso) juego.combate?.descartarAcciones();
  if (juego.batalla?.usuario !== usuario()) almacen.poner({ batalla: null });
  if (enCurso || !juego.batalla) return;
  const { id, fin } = juego.batalla;
  // A link that was followed, such as a tournament's, comes before a result that was already seen.
  if (fin && location.hash !== RUTA) olvidar();
  else if (fin) terminar(fin);
  else setTimeout(() => averiguarElFin(id), ESPERA_DEL_FIN);
});
alEvento("salida", retirar);
for (const nombre of ["inicio", "turno", "estado"]) alEvento(nombre, ver);
alEvento("fin", terminar);
alEvento("reloj", (evento) => juego.combate?.ponerReloj(evento));
alEvento("ausente", ({ segundos }) => juego.combate?.ponerAusencia(segundos));
alEvento("regreso", () => juego.combate?.ponerAusencia(0));
// A phone that wakes hands over old events, whose seconds have run meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || juego.combate?.preguntar());
addEventListener("keydown", (evento) => juego.combate?.pulsar(evento));
addEventListener("hashchange", () => {
  if (!hayBatalla() || location.hash === RUTA) return;
  if (!juego.combate || juego.combate.terminado) return olvidar();
  history.pushState(null, "", RUTA);
  avisar("La batalla sigue. Para dejarla, ríndete en el menú.");
});
