// The shapes of `nucleo/mensajes/torneos.py`.

/**
 * @typedef {object} Resumen
 * @property {number} id_torneo
 * @property {string} nombre
 * @property {"suizo" | "eliminatoria" | "continuo"} sistema
 * @property {string} variante
 * @property {"inscripcion" | "en_curso" | "pausado" | "terminado" | "cancelado"} estado
 * @property {string | null} organizador
 * @property {string | null} grupo
 * @property {number} inscritos
 * @property {number} ronda
 * @property {number | null} total_rondas
 * @property {number | null} minutos
 * @property {number} tiempo_turno
 * @property {string} enlace
 *
 * @typedef {object} Fila
 * @property {number} puesto
 * @property {string} usuario
 * @property {number} puntos
 * @property {number} desempate
 * @property {number} victorias
 * @property {number} derrotas
 * @property {string} plaza
 *
 * @typedef {object} Cruce
 * @property {number} cruce
 * @property {number} mesa
 * @property {string[]} jugadores
 * @property {string | null} ganador
 * @property {number | null} id_batalla
 * @property {boolean} terminada
 * @property {string | null} motivo
 *
 * @typedef {{situacion: string, puesto: number, puntos: number, mensaje: string}} Lugar
 * @typedef {Resumen & {segundos: number | null, en_juego: Cruce[], podio: Fila[]}} Marcha
 * @typedef {Marcha & Lugar} Aviso
 * @typedef {{rondas: Cruce[][], clasificacion: Fila[], tu: Lugar | null, diriges: boolean}} Detalle
 * @typedef {Marcha & Detalle} Torneo
 */

export {};
