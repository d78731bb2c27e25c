// The shapes of a battle, as docs/protocol.md gives them. Fields that only the tactical rules
// send are optional.

/**
 * @typedef {{clase: string, cual: string, cantidad: number, probabilidad: number}} Efecto
 *
 * @typedef {object} Movimiento
 * @property {string} nombre
 * @property {string} tipo
 * @property {number} poder
 * @property {number} [precision]
 * @property {number} [prioridad]
 * @property {Efecto[]} [efectos]
 * @property {number | null} [usos]
 * @property {number | null} [usos_restantes]
 *
 * @typedef {object} Publico A Pokémon, as its rival sees it.
 * @property {number} [id]
 * @property {string} especie
 * @property {string[]} tipos
 * @property {number} nivel
 * @property {number} salud_actual
 * @property {number} salud_maxima
 * @property {string | null} [condicion]
 * @property {Record<string, number>} [etapas]
 * @property {Movimiento[]} [movimientos]
 * @property {number} [ataque]
 * @property {number} [defensa]
 * @property {number} [velocidad]
 *
 * @typedef {{usuario: string, activo: Publico | null, restantes: number, equipo?: Publico[], puesto?: number | null}} Lado
 * @typedef {{suceso: string, jugador: string, [campo: string]: any}} Suceso
 * @typedef {{turno: number, variante?: string, fase?: string, prestados?: Publico[], lados: Lado[], sucesos: Suceso[]}} Turno
 *
 * @typedef {object} Desenlace
 * @property {string[]} jugadores
 * @property {string | null} ganador
 * @property {string} motivo
 * @property {number} turnos
 * @property {Publico[]} sobrevivientes
 *
 * @typedef {object} Cronica What `cronica.json` gives.
 * @property {number} id_batalla
 * @property {string} fecha
 * @property {string[]} jugadores
 * @property {Turno[]} turnos
 * @property {Desenlace | null} fin
 * @property {Record<string, string>} rotulos
 * @property {string[]} rotulos_de_jugadores
 * @property {Record<string, string[]>} tipos
 * @property {string[]} nodos
 * @property {string} [propio] The player whom it is told to, if it is not told to a spectator.
 */

export {};
