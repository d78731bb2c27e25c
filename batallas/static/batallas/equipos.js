// The teams as far as they are known, with what each move does.

import { crear } from "../nucleo/dom.js";
import { listaDeMovimientos, marcasDeEstado } from "./efectos.js";
import { gravedad } from "./marcador.js";
import { rotulo } from "./nombres.js";
import { insignia } from "./piezas.js";

/** @import { DatosDePokemon, PokemonPublico } from "mensajes" */

/** @param {PokemonPublico & Partial<DatosDePokemon>} pokemon */
function ficha(pokemon) {
  const { especie, tipos, salud_actual, salud_maxima, ataque, defensa, velocidad, movimientos } =
    pokemon;
  const cifras = [
    `Salud ${salud_actual}/${salud_maxima}`,
    ataque && `Atq ${ataque} · Def ${defensa} · Vel ${velocidad}`,
  ];
  return crear(
    "li",
    { "data-estado": gravedad(pokemon) },
    insignia(pokemon),
    crear(
      "div",
      {},
      crear(
        "p",
        {},
        crear("b", {}, rotulo(especie)),
        ` ${tipos.map(rotulo).join(" y ")} `,
        ...marcasDeEstado(pokemon),
      ),
      crear("small", {}, cifras.filter(Boolean).join(" · ")),
    ),
    movimientos && listaDeMovimientos(movimientos),
  );
}

/**
 * @param {string} titulo
 * @param {(PokemonPublico | null)[]} equipo
 */
export function hojaDeEquipo(titulo, equipo) {
  const conocidos = equipo.filter((pokemon) => pokemon !== null);
  return conocidos.length
    ? crear(
        "section",
        { class: "hoja-de-equipo" },
        crear("h2", {}, titulo),
        crear("ul", {}, ...conocidos.map(ficha)),
      )
    : "";
}

/**
 * Both teams after a turn of a chronicle. There are none under the classic rules, which hide them.
 * @param {import("./seguimiento.js").CronicaDePagina} cronica
 * @param {number} numero
 */
export function hojasDeEquipos({ turnos, rotulos_de_jugadores: nombres }, numero) {
  const { lados, prestados = [] } = turnos[numero];
  const hojas = lados.map(({ equipo = [] }, n) =>
    hojaDeEquipo(`El equipo de ${nombres[n]}`, equipo),
  );
  return [...hojas, hojaDeEquipo("Los seis prestados", prestados)].filter((hoja) => hoja !== "");
}
