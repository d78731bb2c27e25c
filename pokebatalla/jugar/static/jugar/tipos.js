// The replies and events that the game reads, as docs/protocol.md gives them.

/**
 * @import { Cronica, Desenlace, Lado, Movimiento, Publico, Suceso } from "../batallas/tipos.js"
 *
 * @typedef {Publico & {
 *   id: number, rareza: string, experiencia: number, ataque: number, defensa: number,
 *   velocidad: number, movimientos: Movimiento[], evolucion_a: string | null,
 *   nivel_evolucion: number | null,
 * }} Pokemon
 *
 * @typedef {{nombre: string, descripcion: string, prestada: boolean, tactica: boolean}} Variante
 * @typedef {{pagina: number, paginas: number, total: number}} Pagina
 * @typedef {{
 *   nombre: string | null, pokemon: Pokemon[], faltan: {id: number, especie: string}[],
 *   completo: boolean, cargado: boolean,
 * }} Equipo
 * @typedef {{
 *   id_sala: string, tiempo_turno: number, variante?: string,
 *   jugadores: {usuario: string, elo: number, listo: boolean}[],
 * }} Sala
 * @typedef {{
 *   id_intercambio: number, de: string, para: string, ofrece: Pokemon, pide: Pokemon, estado: string,
 * }} Intercambio
 * @typedef {{tipo: string, precio: number, minimo: number, maximo: number, probabilidades: Record<string, number>}} TipoDeSobre
 * @typedef {{id_sobre: number, tipo: string, pokemon: (Pokemon & {nuevo: boolean})[]}} SobreAbierto
 * @typedef {{rival: string, segundos: number, id_batalla: number | null, variante?: string}} Reto
 * @typedef {{
 *   id_batalla: number, fecha: string, rival: string, resultado: string, motivo: string,
 *   turnos: number, cambio_elo?: number | null, variante?: string, repetible: boolean,
 * }} LineaDeHistorial
 *
 * @typedef {{
 *   situacion: string, usuario: string, monedas: number, sobres: number, pokemon: number,
 *   equipos: string[], equipo: Equipo | null, sala: Sala | null, retos: string[], intercambios: number,
 *   variante_de_retos: Record<string, string>,
 * }} Situacion
 *
 * @typedef {{nombre: string, efectividad: number, dano_minimo: number, dano_maximo: number, precision: number, fallaria?: string | null}} Opcion
 * @typedef {{accion: string, movimiento?: string, pokemon?: string, id_pokemon?: number, equipo?: string[]}} Eleccion
 * @typedef {object} Vista An `inicio`, `turno` or `estado` event.
 * @property {string} evento
 * @property {number} id_batalla
 * @property {number} turno
 * @property {number} segundos
 * @property {number} [tiempo_turno]
 * @property {string} variante
 * @property {string} fase
 * @property {string[]} acciones
 * @property {string | null} [mas_veloz]
 * @property {{usuario: string, activo: Pokemon | null, equipo: Pokemon[], restantes?: number}} propio
 * @property {{id: number, inflige: number, recibe: number}[]} banca
 * @property {number} [turnos_restantes]
 * @property {Lado} rival
 * @property {Opcion[]} opciones
 * @property {Pokemon[]} [prestados]
 * @property {Suceso[]} [sucesos]
 * @property {boolean} [elegido]
 * @property {Eleccion | null} [eleccion]
 *
 * @typedef {{
 *   id: number, especie: string, especie_anterior: string, nivel: number, nivel_anterior: number,
 *   evoluciones: string[],
 * }} Progreso
 * @typedef {{monedas: number, saldo: number, elo: number, elo_nuevo: number, xp: number, pokemon: Progreso[], sin_premio?: string | null}} Recompensa
 * @typedef {Desenlace & {id_batalla: number, sucesos: Suceso[], recompensa?: Recompensa}} Fin
 *
 * @typedef {object} Respuestas Each command's `datos`.
 * @property {{usuario: string, token: string, nodos: string[], id_batalla: number | null}} reanudar
 * @property {{token: string}} cambiar_clave
 * @property {Situacion} estado
 * @property {{
 *   usuario: string, elo: number, victorias: number, derrotas: number,
 *   sobres_pendientes: {id: number, tipo: string}[],
 *   inventario: {total: number, especies: number, mejores: {id: number}[]},
 *   variantes: {variante: string, elo: number, victorias: number, derrotas: number}[],
 *   practicas: {victorias: number, derrotas: number},
 * }} perfil
 * @property {{tabla: Record<string, Record<string, number>>, inmunidades: Record<string, string[]>}} tipos
 * @property {{grupo: string}} unirse_grupo
 * @property {{sobres: TipoDeSobre[]}} tienda
 * @property {{id_sobre: number}} comprar_sobre
 * @property {SobreAbierto} abrir_sobre
 * @property {Pagina & {usuario: string, pokemon: Pokemon[]}} inventario
 * @property {{pokemon: Pokemon, propio: boolean, xp_requerida: number | null, equipos: string[], tactica: {movimientos: Movimiento[]}}} ver
 * @property {{
 *   especies: {numero: number | null, especie: string, tipos: string[], rareza: string, copias: number}[],
 *   tenidas: number, existentes: number,
 * }} pokedex
 * @property {{ganadas: number}} liberar
 * @property {{equipos: Equipo[]}} listar_equipos
 * @property {{salas: Sala[]}} listar_salas
 * @property {{jugadores: {usuario: string, elo: number, situacion: string}[]}} jugadores
 * @property {Pagina & {clasificacion: {puesto: number, usuario: string, elo: number, victorias: number, derrotas: number}[]}} clasificacion
 * @property {{bloqueados: string[]}} bloqueados
 * @property {Reto} retar
 * @property {Reto} revancha
 * @property {{texto: string}} decir
 * @property {{recibidos: Intercambio[], enviados: Intercambio[]}} intercambios
 * @property {{batallas: {id_batalla: number, jugadores: string[], turno: number, variante: string}[]}} batallas
 * @property {Pagina & {batallas: LineaDeHistorial[]}} historial
 * @property {Pick<Cronica, "id_batalla" | "jugadores" | "turnos" | "fin">} repeticion
 */

export {};
