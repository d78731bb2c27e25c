// The player's battle as a chronicle, which is what the arena and the script read.

import { pasos } from "../../batallas/guion.js";
import { jugador, TIPOS_DE_ESPECIE } from "../../batallas/nombres.js";
import { crear } from "../../nucleo/dom.js";

/**
 * @import { BatallaEnCurso, DatosDeSuceso, LadoPublico, TurnoAbierto, TurnoPublico, Vista } from "mensajes"
 * @import { CronicaDePagina } from "../../batallas/seguimiento.js"
 * @import { Paso } from "./escena.js"
 *
 * @typedef {{evento: string} & TurnoAbierto & Partial<BatallaEnCurso>} VistaEnJuego An `inicio`,
 *   `turno` or `estado` event.
 */

/**
 * The player is on the left.
 * @param {Vista} vista
 * @returns {LadoPublico[]}
 */
export function ladosDe({ propio, rival }) {
  const restantes =
    propio.restantes ?? propio.equipo.filter(({ salud_actual }) => salud_actual).length;
  const puesto = propio.equipo.findIndex(({ id }) => id === propio.activo?.id);
  return [{ ...propio, restantes, puesto }, rival].map((lado) => {
    const caidos = lado.equipo?.filter(({ salud_actual }) => !salud_actual);
    return lado.activo && caidos ? { ...lado, tamano: lado.restantes + caidos.length } : lado;
  });
}

export class Relato {
  raiz = crear("ol", { class: "bitacora", tabindex: 0, "aria-label": "Crónica" });
  #primero;

  /**
   * @param {Vista & {id_batalla?: number}} vista
   * @param {number} [primero] The number of the first turn that it will tell.
   */
  constructor({ id_batalla = 0, propio, rival }, primero = 1) {
    this.#primero = primero;
    const jugadores = [propio.usuario, rival.usuario];
    /** @type {CronicaDePagina} */
    this.cronica = {
      id_batalla,
      fecha: "",
      jugadores,
      propio: propio.usuario,
      turnos: [],
      fin: null,
      anulada: false,
      rotulos: {},
      rotulos_de_jugadores: jugadores.map(jugador),
      tipos: TIPOS_DE_ESPECIE,
      nodos: [],
    };
  }

  /**
   * Starts again from a position, with no word of how it came about.
   * @param {LadoPublico[]} lados
   */
  empezar(lados) {
    this.cronica.turnos = [{ turno: 1, lados, sucesos: [] }];
    this.raiz.replaceChildren();
  }

  /**
   * Adds the turn that follows the last, and returns its steps.
   * @param {LadoPublico[]} lados
   * @param {DatosDeSuceso[]} sucesos
   * @returns {Paso[]}
   */
  agregar(lados, sucesos) {
    const { turnos } = this.cronica;
    turnos.push({ turno: turnos.length + 1, lados, sucesos });
    return this.#escribir(turnos.length - 1);
  }

  /**
   * Starts again from a replay's turns, after some were missed. Returns the last one's steps.
   * @param {TurnoPublico[]} turnos
   * @returns {Paso[]}
   */
  reponer(turnos) {
    const alReves = turnos[0].lados[0].usuario !== this.cronica.propio;
    this.cronica.turnos = turnos.map((turno) => ({
      ...turno,
      lados: alReves ? [...turno.lados].reverse() : turno.lados,
    }));
    this.raiz.replaceChildren();
    return turnos.map((_, numero) => this.#escribir(numero)).at(-1) ?? [];
  }

  bajar() {
    this.raiz.scrollTop = this.raiz.scrollHeight;
  }

  /**
   * @param {number} numero
   * @returns {Paso[]}
   */
  #escribir(numero) {
    /** @type {Paso[]} */
    const dados = pasos(this.cronica, numero);
    const frases = dados.map(({ texto, lado }) =>
      crear("p", { class: lado ? "ajena" : "" }, texto),
    );
    this.raiz.append(
      crear(
        "li",
        {},
        crear("h3", {}, numero ? `Turno ${this.#primero + numero - 1}` : "Inicio"),
        ...frases,
      ),
    );
    this.bajar();
    return dados;
  }
}
