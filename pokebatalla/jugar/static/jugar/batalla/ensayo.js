// A position that is no live battle, on the battles' own board. A screen returns its `raiz`, which
// fills the page. A battle that starts ends the screen, and the position with it.

import { enlace, icono, ignorarToques } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { elemento } from "../pagina.js";
import { ladosDe, Relato } from "./relato.js";
import { pregunta, Tablero } from "./tablero.js";

/**
 * @import { Vista, VistaConSucesos } from "mensajes"
 * @import { Hijo } from "../../nucleo/controles.js"
 *
 * @typedef {object} Cabeza
 * @property {string} titulo
 * @property {string} [subtitulo]
 * @property {string} volver The route that its back arrow leads to.
 */

// A battle's keys are digits, so a key meant for one can never choose in the other.
const TECLAS = "abcdef";

export class Ensayo {
  raiz = crear("div", { class: "ensayo" });
  #vista;
  #relato;
  #tablero;
  /** @type {((linea: string) => void) | null} */
  #alElegir = null;

  /**
   * Draws the position, with no buttons yet.
   * @param {Vista} vista
   * @param {Cabeza} cabeza
   * @param {AbortSignal} senal The screen's.
   */
  constructor(vista, { titulo, subtitulo = "", volver }, senal) {
    this.inicial = this.#vista = vista;
    const flecha = enlace(icono("volver"), volver, "boton discreto redondo");
    flecha.ariaLabel = "Volver";
    this.#relato = new Relato(vista, vista.turno);
    this.#tablero = new Tablero({
      vista: () => (this.#alElegir ? this.#vista : { ...this.#vista, acciones: [] }),
      relato: this.#relato,
      elegir: (linea) => this.#elegir(linea),
      teclas: TECLAS,
      esquina: [flecha],
    });
    this.titular(titulo, subtitulo);
    this.raiz.append(this.#tablero.raiz);
    this.#rebobinar();
    addEventListener("keydown", (evento) => this.raiz.isConnected && this.#tablero.pulsar(evento), {
      signal: senal,
    });
    senal.addEventListener("abort", () => this.#tablero.escena.saltar());
  }

  /**
   * @param {string} titulo
   * @param {string} subtitulo
   */
  titular(titulo, subtitulo) {
    this.#tablero.titular(titulo, crear("small", {}, subtitulo));
  }

  /**
   * Goes back to the position, with its buttons. They take one choice.
   * @param {(linea: string) => void} alElegir Gets one of the view's `acciones`.
   * @param {string} [enunciado] Stands where the narration goes.
   */
  preguntar(alElegir, enunciado = "") {
    this.#alElegir = alElegir;
    this.#rebobinar();
    this.#tablero.escena.anunciar(enunciado);
    this.#tablero.marcados = [];
    this.#tablero.consignar(pregunta(this.#vista), { leToca: true, conVelocidad: true });
    this.#tablero.ponerMandos("");
    this.#anunciar(`${enunciado} ${pregunta(this.#vista)}`);
  }

  /**
   * Acts out turns, from the position. Nothing waits for the arena, and a tap cuts it short.
   * @param {VistaConSucesos[]} turnos Each one's events, and the view after them.
   */
  jugar(turnos) {
    this.#alElegir = null;
    this.#rebobinar();
    const pasos = turnos.flatMap((turno) => this.#relato.agregar(ladosDe(turno), turno.sucesos));
    this.#vista = turnos.at(-1) ?? this.inicial;
    this.#tablero.escena.contar(pasos, ladosDe(this.#vista));
  }

  /**
   * Puts a headline and anything else in place of the buttons.
   * @param {string} titular
   * @param {Hijo[]} hijos
   */
  decir(titular, ...hijos) {
    this.#alElegir = null;
    const panel = crear("div", { class: "dictamen" }, ...hijos);
    this.#tablero.consignar(titular, { leToca: true, conVelocidad: false });
    this.#tablero.poner(panel);
    this.#anunciar(`${titular} ${panel.querySelector("p")?.textContent ?? ""}`);
  }

  #rebobinar() {
    this.#vista = this.inicial;
    this.#relato.empezar(ladosDe(this.#vista));
    this.#tablero.escena.contar([], ladosDe(this.#vista), { quieto: true });
  }

  /** @param {string} texto */
  #anunciar(texto) {
    elemento("locutor").textContent = texto;
    ignorarToques(400);
    this.#tablero.enfocar();
  }

  /** @param {string} linea */
  #elegir(linea) {
    const alElegir = this.#alElegir;
    if (!alElegir || !this.#vista.acciones.includes(linea)) return;
    this.#alElegir = null;
    this.#tablero.ponerMandos(linea);
    alElegir(linea);
  }
}
