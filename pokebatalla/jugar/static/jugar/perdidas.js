// What a player should know before a Pokémon leaves them, by a release or a trade.

/**
 * @param {number} id
 * @param {string[]} equipos The saved teams that it is in, as their names are shown.
 * @param {Pick<import("mensajes").Situacion, "equipo" | "sala">} situacion
 * @param {string[]} prestadas The variants that lend a team.
 */
export function avisosAlPerder(id, equipos, { equipo, sala }, prestadas) {
  const cargado = equipo?.pokemon.some((uno) => uno.id === id);
  const dejaDeEstarListo =
    cargado && equipo?.completo && sala && !prestadas.includes(sala.variante);
  return [
    ...(equipos.length ? [`Dejará un hueco en: ${equipos.join(", ")}.`] : []),
    ...(cargado ? ["Está en el equipo que usas ahora, que quedará incompleto."] : []),
    ...(dejaDeEstarListo ? ["No podrás empezar en tu sala hasta que elijas otro."] : []),
  ];
}
