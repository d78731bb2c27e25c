// Where the player wants to go: by the keys, by the on-screen pad or by a tap on the map.

import { $, teclaDeJuego } from "../pagina.js";

// By position on the keyboard, so that WASD works on any layout.
const TECLAS = {
  ArrowUp: "arriba", KeyW: "arriba", ArrowDown: "abajo", KeyS: "abajo",
  ArrowLeft: "izquierda", KeyA: "izquierda", ArrowRight: "derecha", KeyD: "derecha",
};

// Or lifting the finger would click on the dialogue that the step has just opened under it.
$("cruceta").addEventListener("touchstart", (evento) => evento.preventDefault(), { passive: false });

export class Mandos {
  #pulsados = [];
  #pendientes = [];

  constructor(caminoHasta, mientras) {
    addEventListener("keydown", (evento) => {
      if (!(evento.code in TECLAS) || !teclaDeJuego(evento)) return;
      evento.preventDefault();
      if (!evento.repeat) this.#pulsar(TECLAS[evento.code]);
    }, mientras);
    addEventListener("keyup", ({ code }) => this.#soltar(TECLAS[code]), mientras);
    addEventListener("blur", () => (this.#pulsados = []), mientras);
    for (const boton of $("cruceta").children) {
      const { rumbo } = boton.dataset;
      boton.addEventListener("pointerdown", () => this.#pulsar(rumbo), mientras);
      for (const fin of ["pointerup", "pointerleave", "pointercancel"]) {
        boton.addEventListener(fin, () => this.#soltar(rumbo), mientras);
      }
    }
    $("lienzo").addEventListener("click", (evento) => (this.#pendientes = caminoHasta(evento)), mientras);
  }

  /** A press shorter than a frame still counts as one step. */
  #pulsar(rumbo) {
    this.#pulsados.push(rumbo);
    this.#pendientes = [rumbo];
  }

  #soltar(rumbo) {
    this.#pulsados = this.#pulsados.filter((pulsado) => pulsado !== rumbo);
  }

  siguiente() {
    return this.#pendientes.shift() ?? this.#pulsados.at(-1);
  }
}
