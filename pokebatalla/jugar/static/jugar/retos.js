// What waits on someone else: a search, a challenge sent, those received, and the player's room.
// It floats over every screen.

import { jugador, rotulo } from "../batallas/nombres.js";
import { boton, enlace, ignorarToques, reemplazar } from "../nucleo/controles.js";
import { avisar, crear } from "../nucleo/dom.js";
import { almacen, juego } from "./estado.js";
import { rutaActual } from "./navegacion.js";
import { elemento } from "./pagina.js";
import { alEvento, orden } from "./servidor.js";
import { actualizar, alActualizar } from "./situacion.js";

/**
 * Whether it is still there or not, the list is true again afterwards.
 * @param {() => Promise<unknown>} respuesta
 */
function yActualizar(respuesta) {
  return () => respuesta().finally(actualizar);
}

/**
 * @param {string} clase
 * @param {string} texto
 * @param {Node[]} salidas
 */
function tira(clase, texto, ...salidas) {
  return crear("div", { class: `tira ${clase}` }, crear("p", {}, texto), ...salidas);
}

/** @param {string} usuario */
function tiraDeReto(usuario) {
  const [revancha, variante] = [juego.revanchas[usuario], juego.variante_de_retos[usuario]];
  const texto = `${jugador(usuario)} ${revancha ? "pide la revancha" : "te reta"}${variante ? ` · ${rotulo(variante)}` : ""}`;
  return tira(
    "urgente",
    texto,
    boton(
      "Rechazar",
      yActualizar(() => orden("rechazar", [usuario])),
      "chico discreto",
      { "data-clave": `no ${usuario}` },
    ),
    boton(
      "Aceptar",
      yActualizar(() => orden("aceptar", [usuario], { variante })),
      "chico primario",
      { "data-clave": usuario },
    ),
  );
}

/**
 * @param {string} texto
 * @param {string} variante
 * @param {string} salida
 * @param {"busqueda" | "reto"} que
 */
function tiraDeEspera(texto, variante, salida, que) {
  const cancelar = yActualizar(() => orden("cancelar", [que]));
  return tira("en-espera", `${texto} · ${rotulo(variante)}`, boton(salida, cancelar, "chico"));
}

function pintar() {
  const { sala, busqueda, reto } = juego;
  const retos = juego.situacion === "batalla" ? [] : juego.retos;
  const esperas = elemento("esperas");
  const antes = esperas.textContent;
  reemplazar(
    esperas,
    ...retos.slice(0, 2).map(tiraDeReto),
    busqueda && tiraDeEspera("Buscando rival…", busqueda, "Cancelar", "busqueda"),
    reto &&
      tiraDeEspera(`Esperando a ${jugador(reto.rival)}…`, reto.variante, "Retirar el reto", "reto"),
    sala &&
      rutaActual().nombre !== "sala" &&
      tira("", `Estás en la sala ${sala.id_sala}`, enlace("Volver", "sala", "boton chico")),
  );
  // A strip that comes or goes moves the others, and a finger on its way must not accept one of them.
  if (retos.length && esperas.textContent !== antes) ignorarToques(500);
  almacen.poner({ reclamo: retos.length ? `¡${jugador(retos[0])} te reta!` : "" });
}

alEvento("reto", ({ suceso, usuario, revancha }) => {
  if (suceso === "recibido")
    almacen.poner({ revanchas: { ...juego.revanchas, [usuario]: revancha } });
  const quien = jugador(usuario);
  /** @type {Record<string, string>} */
  const frases = {
    rechazado: `${quien} rechazó tu reto.`,
    caducado: `${quien} no contestó a tu reto.`,
    retirado: `El reto de ${quien} ya no está en pie.`,
  };
  if (frases[suceso] && juego.situacion !== "batalla") avisar(frases[suceso]);
});
alActualizar(pintar);
addEventListener("hashchange", pintar);
