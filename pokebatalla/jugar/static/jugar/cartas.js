// A Pokémon as a card in a list, and as the sheet that tells all about it.

import { listaDeMovimientos } from "../batallas/efectos.js";
import { nombreDeEquipo, rotulo } from "../batallas/nombres.js";
import { insignia, tipo } from "../batallas/piezas.js";
import { actuar, ajustado, dialogo, reemplazar } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { juego } from "./estado.js";
import { PAGINA } from "./pagina.js";
import { avisosAlPerder } from "./perdidas.js";
import { orden } from "./servidor.js";
import { alActualizar } from "./situacion.js";

/**
 * @import { Hijo } from "../nucleo/controles.js"
 * @import { DatosDePokemon, PokemonVisto } from "mensajes"
 */

/** @param {string[]} tipos */
export function tiposDe(tipos) {
  return crear("span", { class: "tipos" }, ...tipos.map((nombre) => tipo(nombre, rotulo(nombre))));
}

/** @param {string} rareza */
export function estrellas(rareza) {
  const cuantas = PAGINA.rarezas.indexOf(rareza) + 1;
  return crear(
    "span",
    { class: "estrellas", role: "img", "aria-label": rotulo(rareza) },
    "★".repeat(cuantas),
  );
}

/**
 * @param {{especie: string, tipos: string[], rareza?: string, nivel?: number, id?: number}} pokemon
 * @param {{alPulsar?: () => unknown, pie?: Hijo, sello?: Hijo}} [opciones]
 * @returns {HTMLElement}
 */
export function carta(pokemon, { alPulsar, pie = `Nv. ${pokemon.nivel}`, sello } = {}) {
  const { especie, tipos, rareza, id } = pokemon;
  const hecha = crear(
    alPulsar ? "button" : "div",
    {
      class: "carta",
      type: alPulsar && "button",
      "data-tipo": tipos[0],
      "data-rareza": rareza,
      "data-clave": id || especie,
    },
    insignia(pokemon),
    ajustado(rotulo(especie)),
    crear("span", { class: "solo-lector" }, tipos.map(rotulo).join(" y ")),
    crear("small", {}, crear("span", {}, pie), rareza && estrellas(rareza)),
    sello && crear("span", { class: "sello" }, sello),
  );
  if (alPulsar) hecha.addEventListener("click", () => actuar(hecha, alPulsar));
  return hecha;
}

/** @param {DatosDePokemon} pokemon */
export function estadisticas({ salud_maxima, ataque, defensa, velocidad }) {
  const cifras = Object.entries({
    Salud: salud_maxima,
    Ataque: ataque,
    Defensa: defensa,
    Velocidad: velocidad,
  });
  const mayor = Math.max(...cifras.map(([, valor]) => valor));
  const filas = cifras.map(([nombre, valor]) =>
    crear(
      "div",
      { style: `--parte: ${(100 * valor) / mayor}%` },
      crear("dt", {}, nombre),
      crear("dd", {}, valor),
    ),
  );
  return crear("dl", { class: "estadisticas" }, ...filas);
}

/** @param {DatosDePokemon} pokemon As it was in a pack or an offer. */
export function mostrarFicha(pokemon) {
  dialogo(rotulo(pokemon.especie), ...partesDeFicha({ pokemon }));
}

/** @param {string} cual A species, or one of the player's Pokémon by its id. */
export async function leerFicha(cual) {
  return /** @type {PokemonVisto} */ (await orden("ver", [cual]));
}

/**
 * The sheet of one of the player's Pokémon, or of a species. It follows any change, and closes if
 * the Pokémon leaves.
 * @param {string} cual As `ver` takes it.
 * @param {(ficha: PokemonVisto) => Hijo} [accion]
 */
export async function verFicha(cual, accion) {
  const cuerpo = crear("div", { class: "pila", tabindex: -1 });
  const leer = async () => {
    const ficha = await leerFicha(cual);
    const pie = accion && crear("div", { class: "acciones" }, accion(ficha));
    reemplazar(cuerpo, ...partesDeFicha(ficha), pie);
    return rotulo(ficha.pokemon.especie);
  };
  const caja = dialogo(await leer(), cuerpo);
  const abierta = new AbortController();
  caja.addEventListener("close", () => abierta.abort());
  const titular = (/** @type {string} */ nombre) =>
    caja.querySelector("h2")?.replaceChildren(nombre);
  alActualizar(() => leer().then(titular, () => caja.close()), abierta.signal);
}

/**
 * What the player should know before giving up that Pokémon.
 * @param {PokemonVisto} ficha
 */
export function loQueSePierde({ pokemon, equipos }) {
  const prestadas = PAGINA.variantes.filter(({ prestada }) => prestada).map(({ nombre }) => nombre);
  return avisosAlPerder(pokemon.id, equipos.map(nombreDeEquipo), juego, prestadas);
}

/**
 * @param {Pick<PokemonVisto, "pokemon"> & Partial<PokemonVisto>} datos
 * @returns {Hijo[]}
 */
function partesDeFicha({ pokemon, xp_requerida: falta, equipos = [], tactica }) {
  const { id, nivel, experiencia, evolucion_a: evolucion } = pokemon;
  const progreso =
    id > 0 && falta
      ? crear(
          "label",
          { class: "experiencia" },
          `Experiencia: ${experiencia}/${falta}`,
          crear("progress", { value: experiencia, max: falta }),
        )
      : null;
  const retrato = crear(
    "div",
    { class: "retrato", "data-tipo": pokemon.tipos[0] },
    insignia(pokemon),
    crear(
      "div",
      {},
      crear(
        "p",
        {},
        crear("b", {}, `Nivel ${nivel}`),
        ` · ${rotulo(pokemon.rareza)}`,
        id > 0 && ` · #${id}`,
      ),
      tiposDe(pokemon.tipos),
      progreso,
    ),
  );
  return [
    retrato,
    estadisticas(pokemon),
    crear("section", {}, crear("h3", {}, "Movimientos"), listaDeMovimientos(pokemon.movimientos)),
    tactica &&
      crear(
        "section",
        {},
        crear("h3", {}, "Con reglas tácticas"),
        listaDeMovimientos(tactica.movimientos),
      ),
    evolucion &&
      crear(
        "p",
        { class: "tenue" },
        `Evoluciona a ${rotulo(evolucion)} en el nivel ${pokemon.nivel_evolucion}.`,
      ),
    equipos.length > 0 &&
      crear("p", { class: "tenue" }, `Está en: ${equipos.map(nombreDeEquipo).join(", ")}.`),
  ];
}
