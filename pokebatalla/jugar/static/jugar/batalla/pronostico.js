// What a rival's move would do, from the player's view alone, so that no turn pays for it on the
// server. It repeats the tactical rules: a test holds it to `batallas/tactica/pronostico.py`.

/**
 * @import { DatosDeEfecto, DatosDeMovimiento, DatosDePokemon, Etapas, Vista } from "mensajes"
 *
 * @typedef {object} Pronostico
 * @property {number} minimo
 * @property {number} maximo
 * @property {boolean} afecta It would take health, give a status or change a stage.
 */

const PORCENTAJES = [85, 100];
const ETAPA_MAXIMA = 6;
/** @type {Record<string, string[]>} */
const INMUNES = { quemadura: ["fuego"], paralisis: ["electrico"], veneno: ["veneno", "acero"] };

/** @param {DatosDeEfecto} efecto */
function esContraElRival({ clase }) {
  return clase === "condicion" || clase === "etapa_rival";
}

/** @param {DatosDeMovimiento} movimiento */
export function vaAlRival({ poder, efectos = [] }) {
  return poder > 0 || efectos.some(esContraElRival);
}

/**
 * @param {DatosDePokemon} pokemon
 * @param {"ataque" | "defensa"} cual
 */
function conEtapa(pokemon, cual) {
  const etapa = pokemon.etapas?.[cual] ?? 0;
  if (etapa >= 0) return Math.floor((pokemon[cual] * (2 + etapa)) / 2);
  return Math.max(1, Math.floor((pokemon[cual] * 2) / (2 - etapa)));
}

/**
 * @param {DatosDeEfecto} efecto
 * @param {DatosDePokemon} pokemon
 * @param {DatosDePokemon[]} equipo
 */
function surte({ clase, cual, cantidad }, pokemon, equipo) {
  if (clase === "etapa_rival")
    return (
      pokemon.etapas?.[/** @type {keyof Etapas} */ (cual)] !== Math.sign(cantidad) * ETAPA_MAXIMA
    );
  if (pokemon.condicion || pokemon.tipos.some((tipo) => INMUNES[cual]?.includes(tipo)))
    return false;
  return cual !== "sueno" || !equipo.some(({ condicion }) => condicion === "sueno");
}

/**
 * That move, if it lands as things stand, on one of the player's team.
 * @param {Vista} vista
 * @param {DatosDePokemon} rival
 * @param {DatosDeMovimiento} movimiento
 * @param {DatosDePokemon} pokemon
 * @returns {Pronostico}
 */
export function pronosticar({ tabla = {}, propio }, rival, { tipo, poder, efectos = [] }, pokemon) {
  const factor = pokemon.tipos.reduce((total, suyo) => total * (tabla[tipo]?.[suyo] ?? 1), 1);
  if (!factor && (poder || tipo === "electrico")) return { minimo: 0, maximo: 0, afecta: false };
  if (!poder) {
    const afecta = efectos
      .filter(esContraElRival)
      .some((uno) => surte(uno, pokemon, propio.equipo));
    return { minimo: 0, maximo: 0, afecta };
  }
  const fuerza = (2 * rival.nivel + 10) * poder * conEtapa(rival, "ataque");
  const base = Math.floor(fuerza / (250 * conEtapa(pokemon, "defensa"))) + 2;
  const entero = base * factor * (rival.tipos.includes(tipo) ? 1.5 : 1);
  const divisor = rival.condicion === "quemadura" ? 200 : 100;
  const [minimo, maximo] = PORCENTAJES.map((parte) =>
    Math.max(1, Math.floor((entero * parte) / divisor)),
  );
  return { minimo, maximo, afecta: true };
}
