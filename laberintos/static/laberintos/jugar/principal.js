// The player's app. The address's fragment names the screen, so back and reload keep your place.

import { crear } from "../../nucleo/dom.js";
import { alCambiar } from "../../nucleo/sesion.js";
import { boton, ofrecerInstalacion } from "../piezas.js";
import { historial } from "./historial.js";
import { detalles, vestibulo } from "./laberintos.js";
import { volver } from "./navegacion.js";
import { inventario, partida } from "./partida.js";

const pantalla = document.getElementById("pantalla");
const instalar = boton("Instalar la app", null, "chico discreto", { hidden: true });
const RUTAS = [
  [/^#\/laberinto\/(\d+)$/, detalles],
  [/^#\/partida\/(\d+)$/, partida],
  [/^#\/partida\/(\d+)\/inventario$/, inventario],
  [/^#\/historial$/, historial],
  [/^/, () => vestibulo(instalar)],
];
let vigente;

function percance(error) {
  if (!error.mensaje) throw error;
  const otraVez = error.estado !== 404 && boton(error.estado === 401 ? "Entrar" : "Reintentar", mostrar, "primario");
  return [
    crear("header", { class: "encabezado" }, volver(), crear("h1", {}, "Acá hay gato encerrado…")),
    crear("div", { class: "vacio" }, crear("p", { role: "alert" }, error.mensaje), otraVez),
  ];
}

/** Each screen is `async (id, señal) => elements`. The signal aborts when the player leaves it. */
async function mostrar(evento) {
  vigente?.abort();
  const { signal } = (vigente = new AbortController());
  for (const ventana of document.querySelectorAll(".ventana")) ventana.close();
  const [patron, construir] = RUTAS.find(([patron]) => patron.test(location.hash));
  const elementos = await construir(Number(location.hash.match(patron)[1]), signal).catch(percance);
  if (signal.aborted) return;
  pantalla.replaceChildren(...elementos.filter(Boolean));
  const titulo = pantalla.querySelector("h1");
  document.title = `${titulo.textContent} · Pokebatalla`;
  if (evento?.type === "hashchange") {
    titulo.tabIndex = -1;
    titulo.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

// The "skip to content" link is a fragment too, and must not leave the game.
document.querySelector(".saltar").addEventListener("click", (evento) => {
  evento.preventDefault();
  document.getElementById("contenido").focus();
});
addEventListener("hashchange", mostrar);
alCambiar((cuenta) => {
  // After signing out, a game's screen would only ask to sign in again.
  if (!cuenta && /^#\/(partida|historial)/.test(location.hash)) location.hash = "#/";
  else mostrar();
});
ofrecerInstalacion(instalar);
mostrar();
