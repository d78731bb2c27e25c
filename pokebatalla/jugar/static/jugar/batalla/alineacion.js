// Picking three of the six lent Pokémon.

import { notasDe } from "../../batallas/efectos.js";
import { rotulo } from "../../batallas/nombres.js";
import { insignia, tipo } from "../../batallas/piezas.js";
import { crear } from "../../nucleo/dom.js";

/** @import { Turno } from "./mandos.js" */

/** @param {import("mensajes").DatosDeMovimiento} movimiento */
function queHace(movimiento) {
  const { nombre, poder } = movimiento;
  return crear(
    "span",
    { class: "que-hace" },
    tipo(movimiento.tipo, rotulo(nombre)),
    poder > 0 && crear("b", {}, crear("span", { class: "solo-lector" }, "Poder "), poder),
    crear("small", {}, notasDe(movimiento)),
  );
}

/**
 * @param {import("mensajes").DatosDePokemon & {fuerza?: number}} pokemon
 * @param {number} orden Its place among those picked, or 0.
 * @param {Record<string, unknown>} atributos
 * @param {Node[]} resto
 */
export function cartaConMovimientos(pokemon, orden, atributos, ...resto) {
  return crear(
    "button",
    {
      type: "button",
      class: "prestado",
      "data-tipo": pokemon.tipos[0],
      "data-puesto": orden,
      "aria-pressed": `${orden > 0}`,
      ...atributos,
    },
    insignia(pokemon),
    crear(
      "span",
      { class: "datos" },
      crear("b", {}, rotulo(pokemon.especie)),
      crear("small", {}, pokemon.tipos.map(rotulo).join(" · ")),
      crear("small", {}, `Vel ${pokemon.velocidad}`),
      pokemon.fuerza && crear("small", {}, `Fuerza ${pokemon.fuerza}`),
    ),
    crear("span", { class: "repertorio" }, ...pokemon.movimientos.map(queHace)),
    ...resto,
  );
}

/** @param {number[]} puestos From 1. */
export function lineaDeAlineacion(puestos) {
  return `elegir ${puestos.join(",")}`;
}

/**
 * @param {Turno} turno
 * @param {number[]} marcados Positions from 1, in the order that they were tapped.
 * @param {(marcados: number[]) => void} marcar
 */
export function alineacion({ vista, elegida, elegir, teclas }, marcados, marcar) {
  const linea = lineaDeAlineacion(marcados);
  const completa = vista.acciones.includes(linea);
  const cartas = (vista.prestados ?? []).map((pokemon, n) => {
    const puesto = n + 1;
    const orden = marcados.indexOf(puesto) + 1;
    const onclick = () => {
      if (elegida) return;
      // With three picked, another takes the last one's place.
      marcar(
        orden
          ? marcados.filter((otro) => otro !== puesto)
          : [...marcados.slice(0, completa ? -1 : undefined), puesto],
      );
    };
    const atributos = {
      "data-clave": puesto,
      "aria-keyshortcuts": teclas[n],
      "aria-disabled": Boolean(elegida) && "true",
      onclick,
    };
    const tecla = crear("kbd", { "aria-hidden": "true" }, teclas[n]);
    return cartaConMovimientos(pokemon, orden, atributos, tecla);
  });
  const confirmar = crear(
    "button",
    {
      type: "button",
      class: "boton primario",
      "data-clave": "confirmar",
      "aria-disabled": (!completa || Boolean(elegida)) && "true",
      onclick: () => completa && elegir(linea),
    },
    elegida ? "✓ Equipo elegido" : completa ? "¡Con estos tres!" : `Llevas ${marcados.length} de 3`,
  );
  return [
    crear(
      "div",
      { class: "prestados", role: "group", "aria-label": "Pokémon prestados" },
      ...cartas,
    ),
    confirmar,
  ];
}
