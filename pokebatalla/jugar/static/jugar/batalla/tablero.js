// The board: the arena, the narration and the buttons. It sends nothing to the server.
// `combate.js` plays a live battle on it, and `ensayo.js` shows any other position.

import { rotulo } from "../../batallas/nombres.js";
import { ajustado, icono, ignorarToques, reemplazar } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { alineacion, lineaDeAlineacion } from "./alineacion.js";
import { amenazas } from "./amenazas.js";
import { Escena } from "./escena.js";
import { mandos } from "./mandos.js";
import { Paneles } from "./paneles.js";

/**
 * @import { Vista } from "mensajes"
 * @import { Hijo } from "../../nucleo/controles.js"
 * @import { Relato } from "./relato.js"
 */

/** @type {Record<string, string>} */
const VELOCIDADES = { propio: "Eres más veloz", rival: "Eres más lento" };

/** @param {Vista} vista */
export function pregunta({ fase, propio }) {
  if (fase === "equipo") return "Elige tres, en orden de salida";
  return fase === "relevo"
    ? "¿Quién entra ahora?"
    : `¿Qué hará ${rotulo(propio.activo?.especie ?? "")}?`;
}

export class Tablero {
  #titulo = crear("h1", { tabindex: -1 });
  #consigna = crear("div", { class: "consigna" });
  #botones = crear("div", { class: "botones", tabindex: -1 });
  #amenazas = crear("div");
  #vista;
  #elegir;
  #teclas;
  /** The lent Pokémon that have been tapped, by position from 1. @type {number[]} */
  marcados = [];

  /**
   * @param {object} partes
   * @param {() => Vista} partes.vista
   * @param {Relato} partes.relato
   * @param {(linea: string) => void} partes.elegir
   * @param {string} partes.teclas Six: one for each move, and one for each on the bench.
   * @param {Node[]} partes.esquina What goes before the title.
   * @param {() => Promise<void>} [partes.rendirse] Only a live battle has it, and a chat.
   */
  constructor({ vista, relato, elegir, teclas, esquina, rendirse }) {
    this.#vista = vista;
    this.#elegir = elegir;
    this.#teclas = teclas;
    this.escena = new Escena(relato.cronica);
    this.escena.raiz.append(this.#amenazas);
    this.paneles = new Paneles(vista, relato, {
      teclas,
      pasar: () => elegir("pasar"),
      rendirse,
      alOir: (texto) => this.escena.decir(texto),
    });
    this.raiz = crear(
      "div",
      { class: "combate-propio" },
      crear("header", {}, ...esquina, this.#titulo, ...this.paneles.botones),
      this.escena.raiz,
      crear("div", { class: "ordenes" }, this.#consigna, this.#botones),
      this.paneles.lateral,
    );
    this.raiz.addEventListener("click", (/** @type {MouseEvent} */ { target }) => {
      if (!(/** @type {Element} */ (target).closest("button, a, aside"))) this.#saltar();
    });
  }

  /**
   * @param {string} titulo
   * @param {Node} subtitulo A `small`.
   */
  titular(titulo, subtitulo) {
    reemplazar(this.#titulo, ajustado(titulo, "span"), subtitulo);
  }

  /**
   * @param {string} texto
   * @param {{leToca: boolean, conVelocidad: boolean}} opciones
   */
  consignar(texto, { leToca, conVelocidad }) {
    const { fase, mas_veloz: veloz } = this.#vista();
    this.#consigna.classList.toggle("te-toca", leToca);
    reemplazar(
      this.#consigna,
      ajustado(texto, "p"),
      fase === "accion" &&
        conVelocidad &&
        crear(
          "span",
          { class: "veloz", "data-veloz": veloz },
          icono("rayo"),
          VELOCIDADES[veloz ?? ""] ?? "Igual de veloces",
        ),
    );
  }

  /** @param {string} elegida The line that was chosen, if any. */
  ponerMandos(elegida) {
    const vista = this.#vista();
    const turno = { vista, elegida, elegir: this.#elegir, teclas: this.#teclas };
    const marcar = (/** @type {number[]} */ marcados) => {
      this.marcados = marcados;
      this.ponerMandos(elegida);
    };
    const botones =
      vista.fase === "equipo" ? alineacion(turno, this.marcados, marcar) : mandos(turno);
    this.#pintar(botones, amenazas(vista));
  }

  /** @param {Hijo[]} hijos What takes the buttons' place. */
  poner(...hijos) {
    this.#pintar(hijos, null);
  }

  /** @param {KeyboardEvent} evento */
  pulsar(evento) {
    const { key, repeat, altKey, ctrlKey, metaKey } = evento;
    if (
      repeat ||
      altKey ||
      ctrlKey ||
      metaKey ||
      /** @type {Element} */ (evento.target).closest("dialog, input")
    )
      return;
    if (key === "Escape") this.#saltar();
    if (![...this.#teclas].includes(key)) return;
    this.#botones.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
    if (this.#vista().acciones.includes(lineaDeAlineacion(this.marcados)))
      this.#botones.lastElementChild.focus();
  }

  enfocar() {
    this.#botones.focus();
  }

  /**
   * @param {Hijo[]} botones
   * @param {Hijo} pistas
   */
  #pintar(botones, pistas) {
    const { fase, turno } = this.#vista();
    Object.assign(this.raiz.dataset, { fase, turno });
    reemplazar(this.#botones, ...botones);
    reemplazar(this.#amenazas, pistas);
  }

  #saltar() {
    if (!this.escena.actuando) return;
    ignorarToques();
    this.escena.saltar();
  }
}
