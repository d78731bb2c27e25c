// Somebody on the map, who moves a tile at a time.

import { ovalo, plantar, SOMBRA } from "../arte.js";
import { CASILLA, RUMBOS } from "./terreno.js";

const POSTURAS = { arriba: "espalda", abajo: "frente", derecha: "lado", izquierda: "lado" };

export class Andante {
  rumbo = "abajo";
  falta = 0; // The part of the current step that is still to be walked.
  #pasos = 0;

  constructor(hoja, [x, y], msPorPaso) {
    Object.assign(this, { hoja, x, y, msPorPaso });
  }

  andar(rumbo) {
    this.rumbo = rumbo;
    this.x += RUMBOS[rumbo][0];
    this.y += RUMBOS[rumbo][1];
    this.falta = 1;
    this.#pasos++;
  }

  avanzar(ms) {
    this.falta = Math.max(0, this.falta - ms / this.msPorPaso);
  }

  mirarA(x, y) {
    if (x !== this.x) this.rumbo = x > this.x ? "derecha" : "izquierda";
    else this.rumbo = y > this.y ? "abajo" : "arriba";
  }

  /** Where the feet are, in pixels. */
  get pies() {
    const [dx, dy] = RUMBOS[this.rumbo];
    return [(this.x - dx * this.falta + 0.5) * CASILLA, (this.y - dy * this.falta + 1) * CASILLA - 1];
  }

  pintar(pincel) {
    const [x, y] = this.pies;
    const postura = POSTURAS[this.rumbo];
    const espejo = postura === "lado" ? this.rumbo === "izquierda" : this.falta > 0 && this.#pasos % 2;
    ovalo(pincel, x, y - 1, 6, 2, SOMBRA);
    plantar(pincel, this.hoja[this.falta > 0.5 ? `${postura}_paso` : postura], x, y, espejo);
  }
}

/** Stands still, or walks its route there and back. A route that ends where it starts is a loop. */
export class Habitante extends Andante {
  #ronda;
  #puesto = 0;

  constructor(datos, ruta) {
    super(datos.hoja, ruta[0], 380);
    this.datos = datos;
    const cerrada = String(ruta[0]) === String(ruta.at(-1));
    this.#ronda = cerrada ? ruta.slice(0, -1) : [...ruta, ...ruta.slice(1, -1).reverse()];
    this.patrulla = this.#ronda.length > 1;
  }

  avanzar(ms) {
    super.avanzar(ms);
    if (!this.patrulla || this.falta) return;
    this.mirarA(...this.#ronda[++this.#puesto % this.#ronda.length]);
    this.andar(this.rumbo);
  }
}
