// The events that the tactical rules add: what to say, what to flash, and what each one changes.

import { CONDICIONES } from "./efectos.js";
import { conSigno } from "./nombres.js";

/**
 * @import { DatosDePokemon, DatosDeSuceso, LadoPublico, PokemonPublico } from "mensajes"
 * @import { SucesoCambio, SucesoFallo } from "mensajes"
 */

const SIN_ETAPAS = { ataque: 0, defensa: 0, velocidad: 0 };

/** Each `causa` of a `fallo`: how its sentence ends, and the word that the arena shows. @type {Record<string, [string, string]>} */
const FALLOS = {
  precision: ["pero falla", "¡Falla!"],
  inmune: ["pero no le afecta", "No afecta"],
  protegido: ["pero el rival se protegió", "¡Bloqueado!"],
  sin_objetivo: ["pero ya no hay rival", "Sin rival"],
  ya_tiene_condicion: ["pero el rival ya sufre una condición", "Sin efecto"],
  otro_duerme: ["pero ya duerme otro de ese equipo", "Sin efecto"],
  etapa_al_limite: ["pero la estadística está al límite", "Al límite"],
  salud_llena: ["pero tiene toda su salud", "Sin efecto"],
  repetido: ["pero no funciona dos veces seguidas", "¡Falla!"],
};
/** @type {Record<string, string>} */
const CAUSAS = {
  retroceso: " por el retroceso",
  quemadura: " por la quemadura",
  veneno: " por el veneno",
};

/** @param {SucesoFallo} suceso */
function fallo({ causa }) {
  return FALLOS[causa] ?? ["pero no pasa nada", "Sin efecto"];
}

/** @param {{condicion: string}} suceso */
function condicion(suceso) {
  return CONDICIONES[suceso.condicion]?.nombre ?? suceso.condicion;
}

/**
 * Empty for an event that this page does not know.
 * @param {DatosDeSuceso} suceso
 * @param {{entrenador: string, pokemon: string, movimiento: string}} nombres
 */
export function fraseTactica(suceso, { entrenador, pokemon, movimiento }) {
  const cambio = "cambio" in suceso ? suceso.cambio : 0;
  switch (suceso.suceso) {
    case "apoyo":
      return `${pokemon} usa ${movimiento}.`;
    case "fallo":
      return `${pokemon} usa ${movimiento}, ${fallo(suceso)[0]}.`;
    case "condicion":
      return `¡${pokemon} queda ${condicion(suceso).toLowerCase()}!`;
    case "impedido":
      return `${pokemon} está ${condicion(suceso).toLowerCase()} y no actúa.`;
    case "despertar":
      return `¡${pokemon} despierta!`;
    case "etapa":
      return `${pokemon} ${cambio > 0 ? "sube" : "baja"} su ${suceso.estadistica} a ${suceso.etapa ? conSigno(suceso.etapa) : 0}.`;
    case "salud":
      return `${pokemon} ${cambio > 0 ? "recupera" : "pierde"} ${Math.abs(cambio)} de salud${CAUSAS[suceso.causa] ?? ""}.`;
    case "proteccion":
      return `${pokemon} se protege.`;
    case "limite":
      return `Se acaban los turnos: el equipo de ${entrenador} conserva el ${Math.round((100 * suceso.salud_actual) / suceso.salud_maxima)} % de su salud.`;
    default:
      return "";
  }
}

/**
 * What pops up over the Pokémon: a figure, a word, or neither.
 * @param {DatosDeSuceso} suceso
 * @param {(nombre: string) => string} rotulo
 * @returns {{cifra?: string, palabra?: string, clase?: string}}
 */
export function destello(suceso, rotulo) {
  const clase = "cambio" in suceso && suceso.cambio > 0 ? "bueno" : "";
  switch (suceso.suceso) {
    case "apoyo":
      return { palabra: rotulo(suceso.movimiento) };
    case "fallo":
      return { palabra: fallo(suceso)[1] };
    case "condicion":
    case "impedido":
      return { palabra: condicion(suceso), clase: "fuerte" };
    case "despertar":
      return { palabra: "¡Despierta!", clase: "bueno" };
    case "etapa":
      return {
        cifra: (suceso.cambio > 0 ? "▲" : "▼").repeat(Math.min(3, Math.abs(suceso.cambio))),
        palabra: rotulo(suceso.estadistica),
        clase,
      };
    case "salud":
      return { cifra: conSigno(suceso.cambio), clase };
    case "proteccion":
      return { palabra: "¡Protegido!", clase: "bueno" };
    default:
      return {};
  }
}

/**
 * Changes the Pokémon that an event is about.
 * @param {DatosDeSuceso} suceso
 * @param {PokemonPublico | null} activo
 */
export function aplicar(suceso, activo) {
  if (!activo) return;
  if (suceso.suceso === "salud") activo.salud_actual = suceso.salud_actual;
  if (suceso.suceso === "condicion") activo.condicion = suceso.condicion;
  if (suceso.suceso === "despertar") activo.condicion = null;
  if (suceso.suceso === "etapa")
    activo.etapas = { ...SIN_ETAPAS, ...activo.etapas, [suceso.estadistica]: suceso.etapa };
  if (suceso.suceso === "debilitado") Object.assign(activo, { condicion: null, etapas: {} });
}

/**
 * A side that shows its team shows its active Pokémon whole.
 * @param {PokemonPublico} pokemon
 */
function entero(pokemon) {
  return /** @type {DatosDePokemon} */ (pokemon);
}

/**
 * A side whose team is known, just after a switch. Null if who entered cannot be told.
 * @param {LadoPublico} antes
 * @param {LadoPublico} alFinal How the side ends that turn.
 * @param {SucesoCambio} cambio
 * @returns {LadoPublico | null}
 */
export function trasElCambio(antes, alFinal, { entra, nivel, salud_actual: salud }) {
  if (!antes.equipo || !antes.activo) return null;
  const sale = { ...entero(antes.activo), etapas: SIN_ETAPAS };
  const equipo = antes.equipo.map((pokemon, n) => (n === antes.puesto ? sale : pokemon));
  const final = alFinal.activo?.especie === entra ? entero(alFinal.activo) : null;
  const puede = (/** @type {PokemonPublico} */ pokemon) =>
    pokemon !== sale &&
    pokemon.especie === entra &&
    pokemon.nivel === nivel &&
    pokemon.salud_actual === salud;
  let activo =
    equipo.find((pokemon, n) => puede(pokemon) && n === alFinal.puesto) ?? equipo.find(puede);
  if (!activo && final) {
    activo = { ...final, salud_actual: final.salud_maxima, condicion: null, etapas: SIN_ETAPAS };
    equipo.push(activo);
  }
  return activo
    ? { ...antes, equipo, activo: { ...activo }, puesto: equipo.indexOf(activo) }
    : null;
}
