// The arena of the player's own battle, and its narration.
//
// A turn's result is written at once and the controls never wait: the arena only acts it out
// meanwhile, and a tap or a choice cuts that short.

import { Arena } from "../../batallas/arena.js";
import { crear } from "../../nucleo/dom.js";
import { juego } from "../estado.js";

/**
 * @import { DatosDeSuceso, LadoPublico } from "mensajes"
 * @import { CronicaDePagina } from "../../batallas/seguimiento.js"
 * @typedef {{suceso: DatosDeSuceso, lado: number, texto: string, lados: LadoPublico[]}} Paso
 */

const VELOCIDAD = 1.5;
const SIN_MOVIMIENTO = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Has the page's notices appear over the narration, where they hide no health bar and no button.
 * @param {HTMLElement} narracion
 */
function situarLosAvisos(narracion) {
  const { top, left, width } = narracion.getBoundingClientRect();
  const { style } = document.body;
  const caja = `${top}px ${innerWidth - left - width}px auto ${left}px`;
  if (width) style.setProperty("--avisos-de-batalla", caja);
  else style.removeProperty("--avisos-de-batalla");
}

export class Escena {
  #narracion = crear("p", {
    class: "narracion",
    tabindex: 0,
    role: "group",
    "aria-label": "Último turno",
  });
  #globo = crear("p", { class: "globo", "aria-hidden": "true", hidden: true });
  #arena;
  /** @type {{paso: Paso, frase: HTMLElement}[]} */
  #porActuar = [];
  /** @type {LadoPublico[]} */
  #alFinal = [];
  /** @type {AbortController | null} */
  #actuacion = null;
  #plazoDelGlobo = 0;
  /** Called when the arena has caught up. */
  alTerminar = () => {};

  /** @param {CronicaDePagina} cronica */
  constructor(cronica) {
    const arena = crear("div", { class: "arena" });
    this.#arena = new Arena(arena, cronica);
    const pista = crear("span", { class: "pista", "aria-hidden": "true" }, "Toca para saltar");
    this.raiz = crear(
      "div",
      { class: "escena" },
      crear("div", { class: "marco" }, arena, pista, this.#globo),
      this.#narracion,
    );
    new ResizeObserver(() => situarLosAvisos(this.#narracion)).observe(arena);
  }

  get actuando() {
    return this.#actuacion !== null;
  }

  /**
   * @param {Paso[]} pasos
   * @param {LadoPublico[]} lados How the sides stand after them.
   * @param {{seguido?: boolean, quieto?: boolean}} [opciones] `seguido` goes on from the last
   *   turn, which the player had no time to see. `quieto` acts nothing out.
   */
  contar(pasos, lados, { seguido = false, quieto = false } = {}) {
    if (!seguido) {
      this.#cortar();
      this.#narracion.replaceChildren();
    }
    this.#alFinal = lados;
    for (const paso of pasos) {
      const frase = crear("span", { class: paso.lado ? "ajena" : "" }, `${paso.texto} `);
      this.#narracion.append(frase);
      this.#porActuar.push({ paso, frase });
    }
    if (quieto || !juego.animaciones || SIN_MOVIMIENTO.matches || document.hidden) this.saltar();
    else if (!this.#actuacion) this.#actuar();
  }

  saltar() {
    this.#cortar();
    this.alTerminar();
  }

  /** @param {string} texto Takes the narration's place, until the next turn. */
  anunciar(texto) {
    this.#narracion.replaceChildren(texto);
  }

  /** @param {string} texto What the rival said. */
  decir(texto) {
    this.#globo.textContent = texto;
    this.#globo.hidden = false;
    clearTimeout(this.#plazoDelGlobo);
    this.#plazoDelGlobo = setTimeout(() => this.#globo.toggleAttribute("hidden", true), 4000);
  }

  #cortar() {
    this.#actuacion?.abort();
    this.#actuacion = null;
    this.#porActuar = [];
    this.raiz.classList.remove("actuando");
    this.#narracion.querySelector(".ahora")?.classList.remove("ahora");
    this.#arena.detener();
    this.#arena.pintar(this.#alFinal);
  }

  async #actuar() {
    this.#actuacion = new AbortController();
    const { signal } = this.#actuacion;
    const esperar = async (/** @type {number} */ tiempo) => {
      await new Promise((despertar) => setTimeout(despertar, tiempo / VELOCIDAD));
      signal.throwIfAborted();
    };
    this.raiz.classList.add("actuando");
    try {
      for (
        let siguiente = this.#porActuar.shift();
        siguiente;
        siguiente = this.#porActuar.shift()
      ) {
        const { paso, frase } = siguiente;
        frase.classList.add("ahora");
        this.#narracion.scrollTop =
          frase.offsetTop + frase.offsetHeight - this.#narracion.clientHeight + 4;
        await this.#arena.representar(paso, { velocidad: VELOCIDAD, esperar });
        frase.classList.remove("ahora");
      }
    } catch (error) {
      if (signal.aborted) return;
      throw error;
    }
    this.saltar();
  }
}
