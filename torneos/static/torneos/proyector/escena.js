// The battle on show: the best placed pair's, until it ends or someone picks another.

import { verBatalla } from "../../batallas/visor.js";

/** @import { DatosDeCruce, DatosDeTorneo } from "mensajes" */

// Long enough for its last turn and its result to be seen.
const DESPEDIDA = 6000;

export class Escena {
  id = 0;
  #raiz;
  #nodos;
  #visita = new AbortController();
  #hasta = Infinity;

  /**
   * @param {HTMLElement} raiz
   * @param {string[]} nodos
   */
  constructor(raiz, nodos) {
    this.#raiz = raiz;
    this.#nodos = nodos;
  }

  /** @param {DatosDeTorneo} torneo */
  seguir(torneo) {
    const enCurso = porInteres(torneo).filter((cruce) => cruce.id_batalla);
    if (enCurso.some((cruce) => cruce.id_batalla === this.id)) return;
    this.#hasta = Math.min(this.#hasta, performance.now() + DESPEDIDA);
    if (!this.id || performance.now() >= this.#hasta) this.mostrar(enCurso[0]?.id_batalla ?? 0);
  }

  /** @param {number} id With 0, none. */
  mostrar(id) {
    if (id === this.id) return;
    this.#visita.abort();
    [this.id, this.#visita, this.#hasta] = [id, new AbortController(), Infinity];
    this.#raiz.hidden = !id;
    this.#raiz.dataset.batalla = `${id}`;
    if (id) verBatalla(this.#raiz, id, { nodos: this.#nodos, senal: this.#visita.signal });
    else this.#raiz.replaceChildren();
  }
}

/** @param {DatosDeTorneo} torneo */
export function porInteres({ en_juego, clasificacion }) {
  const puestos = new Map(clasificacion.map(({ usuario, puesto }) => [usuario, puesto]));
  const suma = (/** @type {DatosDeCruce} */ { jugadores }) =>
    jugadores.reduce((total, usuario) => total + (puestos.get(usuario) ?? 0), 0);
  return en_juego.toSorted((uno, otro) => suma(uno) - suma(otro));
}
