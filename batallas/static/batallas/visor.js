// A battle inside any page: live while it runs, and then its result. It needs `arena.css`.

import { crear } from "../nucleo/dom.js";
import { Arena } from "./arena.js";
import { desenlace, pasos } from "./guion.js";
import { jugador, TIPOS_DE_ESPECIE } from "./nombres.js";
import { Reproductor } from "./reproductor.js";
import { seguir } from "./seguimiento.js";

/**
 * Fills `raiz`. It resolves, once the battle is on show, to its player, which starts at the present.
 * It resolves to null if there is no such battle.
 * @param {HTMLElement} raiz
 * @param {number | string} id
 * @param {object} opciones
 * @param {string[]} opciones.nodos
 * @param {AbortSignal} [opciones.senal] Stops it.
 * @param {(reproductor: any) => void} [opciones.alCambiar] `reproductor.terminada` tells the end.
 * @returns {Promise<any>}
 */
export function verBatalla(raiz, id, { nodos, senal, alCambiar }) {
  /** @type {import("./seguimiento.js").CronicaDePagina} */
  const cronica = {
    id_batalla: Number(id),
    fecha: "",
    jugadores: [],
    turnos: [],
    fin: null,
    anulada: false,
    rotulos: {},
    rotulos_de_jugadores: [],
    tipos: TIPOS_DE_ESPECIE,
    nodos,
  };
  const arena = crear("div", { class: "arena" });
  const leyenda = crear("p", { class: "leyenda", role: "status" }, "Cargando la batalla…");
  const sinConexion = crear(
    "p",
    { class: "aviso", hidden: true },
    "Sin conexión. La batalla seguirá aquí en cuanto vuelva.",
  );
  raiz.classList.add("visor");
  raiz.replaceChildren(arena, leyenda, sinConexion);
  /** @type {any} */
  let reproductor = null;
  const pintar = () => {
    const { posicion, actuando, terminada } = reproductor;
    const frases = pasos(cronica, posicion).map(
      (/** @type {{texto: string}} */ { texto }) => texto,
    );
    if (!actuando)
      leyenda.textContent = (
        terminada ? Object.values(desenlace(cronica)) : frases.slice(posicion ? -1 : 0)
      ).join(" ");
    alCambiar?.(reproductor);
  };
  return new Promise((resolver) => {
    const empezar = () => {
      cronica.rotulos_de_jugadores = cronica.jugadores.map(jugador);
      const alNarrar = (/** @type {{texto: string}} */ { texto }) => leyenda.replaceChildren(texto);
      reproductor = new Reproductor(cronica, new Arena(arena, cronica), {
        alCambiar: pintar,
        alNarrar,
      });
      reproductor.irAlFinal();
      senal?.addEventListener("abort", () => reproductor.ir(reproductor.posicion));
      resolver(reproductor);
    };
    seguir(cronica, {
      senal,
      alAvanzar: () => (reproductor ? reproductor.continuar() : empezar()),
      alConectar: (conectado) => sinConexion.toggleAttribute("hidden", conectado),
      alFaltar() {
        leyenda.textContent = "Esa batalla no existe, o no tiene repetición.";
        resolver(null);
      },
    });
  });
}
