// What waits on someone else: a search, a challenge sent, those received, and the player's room.
// It floats over every screen.

import { jugador, rotulo } from "../batallas/nombres.js";
import { boton, enlace, ignorarToques, reemplazar } from "../nucleo/controles.js";
import { avisar, crear } from "../nucleo/dom.js";
import { reclamar, rutaActual } from "./navegacion.js";
import { elemento } from "./pagina.js";
import { alEvento, orden } from "./servidor.js";
import { actualizar, situacion } from "./situacion.js";

/** @type {Map<string, boolean>} Whether each one's challenge is a rematch. */
const revanchas = new Map();
let retado = "";
let caducidad = 0;

/** @param {import("mensajes").DatosDeReto} reto The reply of `retar` or `revancha`. */
export function esperarRespuesta({ rival, segundos, id_batalla }) {
  anotarRetado(id_batalla ? "" : rival);
  // The event that ends it is lost if it falls between two nodes.
  if (retado) caducidad = setTimeout(() => anotarRetado(""), (segundos + 2) * 1000);
}

/** @param {string} usuario */
function anotarRetado(usuario) {
  clearTimeout(caducidad);
  retado = usuario;
  pintar();
}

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
  const [revancha, variante] = [revanchas.get(usuario), situacion.variante_de_retos[usuario]];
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

function pintar() {
  const cancelar = () => {
    anotarRetado("");
    return orden("cancelar");
  };
  const { sala, retos } = situacion;
  const libre = situacion.situacion !== "batalla";
  reemplazar(
    elemento("esperas"),
    ...(libre ? retos.slice(0, 2).map(tiraDeReto) : []),
    situacion.situacion === "buscando" &&
      tira(
        "en-espera",
        "Buscando rival…",
        boton(
          "Cancelar",
          yActualizar(() => orden("buscar_batalla", ["cancelar"])),
          "chico",
        ),
      ),
    libre &&
      retado &&
      tira(
        "en-espera",
        `Esperando a ${jugador(retado)}…`,
        boton("Retirar el reto", yActualizar(cancelar), "chico"),
      ),
    sala &&
      rutaActual().nombre !== "sala" &&
      tira("", `Estás en la sala ${sala.id_sala}`, enlace("Volver", "sala", "boton chico")),
  );
  reclamar(libre && retos.length ? `¡${jugador(retos[0])} te reta!` : "");
}

alEvento("reto", ({ suceso, usuario, revancha }) => {
  if (suceso === "recibido") {
    revanchas.set(usuario, revancha);
    ignorarToques(500);
  }
  if (suceso === "rechazado" || suceso === "caducado") {
    avisar(`${jugador(usuario)} ${suceso === "rechazado" ? "rechazó" : "no contestó a"} tu reto.`);
    anotarRetado("");
  }
});
for (const nombre of ["inicio", "salida"]) alEvento(nombre, () => anotarRetado(""));
alEvento("situacion", pintar);
addEventListener("hashchange", pintar);
