// Starts the game, and decides what fills the page: the sign-in form, a screen or a battle.
// Every screen loads now, so that none needs a node that may be down by the time it is opened.

import "../batallas/insignia.js";
import "./pantallas/analisis.js";
import "./pantallas/aprender.js";
import "./pantallas/coleccion.js";
import "./pantallas/equipos.js";
import "./pantallas/gente.js";
import "./pantallas/grupo.js";
import "./pantallas/historial.js";
import "./pantallas/inicio.js";
import "./pantallas/intercambios.js";
import "./pantallas/mirar.js";
import "./pantallas/perfil.js";
import "./pantallas/problema.js";
import "./pantallas/ruta.js";
import "./pantallas/salas.js";
import "./pantallas/tienda.js";
import "./pantallas/tipos.js";
import "./retos.js";
import "./torneos/principal.js";
import { jugador } from "../batallas/nombres.js";
import { cerrarDialogos } from "../nucleo/controles.js";
import { alCambiar, cuenta } from "../nucleo/sesion.js";
import { hayBatalla } from "./batalla/batalla.js";
import { pideEntrar, prepararEntrada } from "./entrada.js";
import { almacen, juego } from "./estado.js";
import { dejarPantalla, mostrarPantalla, titular } from "./navegacion.js";
import { elemento } from "./pagina.js";
import { tomarRelevo } from "./senal.js";
import { alEvento, colgar, conexion } from "./servidor.js";
import { alActualizar } from "./situacion.js";

/** Each is the id of the element that it shows. */
const MODOS = /** @type {const} */ (["entrada", "desplazada", "cargando", "juego", "batalla"]);

/** @returns {(typeof MODOS)[number]} */
function modoQueToca() {
  if (hayBatalla()) return "batalla";
  if (pideEntrar()) return "entrada";
  if (juego.desplazada) return "desplazada";
  return juego.usuario && juego.situacion !== "batalla" ? "juego" : "cargando";
}

/** @param {boolean} [conOtraRuta] */
function decidir(conOtraRuta = false) {
  // Only a tab in view takes the session, or signing in on one would have them all fight for it.
  if (cuenta() && !juego.desplazada && !document.hidden) conexion.abrir();
  const nuevo = modoQueToca();
  if (nuevo === document.body.dataset.modo && !conOtraRuta) return;
  document.body.dataset.modo = nuevo;
  for (const id of MODOS) elemento(id).hidden = id !== nuevo;
  if (nuevo === "batalla") return dejarPantalla();
  if (nuevo === "juego") return mostrarPantalla();
  dejarPantalla();
  cerrarDialogos();
  titular({ entrada: "Entrar", desplazada: "En otra parte", cargando: "" }[nuevo]);
  if (nuevo === "entrada") prepararEntrada();
  if (nuevo === "desplazada") elemento("desplazada").querySelector("h1")?.focus();
}

function pintarCuenta() {
  const { usuario, monedas, sobres, intercambios } = juego;
  elemento("nombre").textContent = jugador(usuario);
  elemento("saldo").textContent = monedas.toLocaleString("es");
  for (const [id, cuantos] of Object.entries({
    "sobres-sin-abrir": sobres,
    "ofertas-sin-ver": intercambios,
  })) {
    Object.assign(elemento(id), { hidden: !cuantos, textContent: cuantos > 9 ? "9+" : cuantos });
  }
}

function volverAEmpezar() {
  almacen.poner({ desplazada: false });
  titular("");
  decidir();
}

alActualizar(() => {
  pintarCuenta();
  decidir();
});
alEvento("batalla", () => decidir());
// The last player's name, coins and notices must not stay in the page.
alEvento("salida", () => {
  for (const id of ["nombre", "saldo", "esperas", "locutor"]) elemento(id).replaceChildren();
});
alEvento("entrada", volverAEmpezar);
alEvento("desplazado", () => {
  almacen.poner({ desplazada: true });
  decidir();
});
alCambiar(() => {
  colgar();
  volverAEmpezar();
});
elemento("retomar").addEventListener("click", volverAEmpezar);
addEventListener("hashchange", () => !hayBatalla() && decidir(true));
document.addEventListener("visibilitychange", () => decidir());
// A page that Back or Forward leaves behind must not hold the session while it sleeps.
addEventListener("pagehide", () => conexion.cerrar());
addEventListener("pageshow", () => decidir());
tomarRelevo();
decidir();
