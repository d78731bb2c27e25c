// Where the viewer is in a battle, and moving from there: play, pause, step and jump.

import { pasos } from "./guion.js";

// Further behind a live battle than this, the player skips ahead rather than act out each turn.
const RETRASO_MAXIMO = 2;

export class Reproductor {
  posicion = 0; // The turn on show, or being acted out. 0 is the opening position.
  enMarcha = false;
  enDirecto = false;
  velocidad = 1;
  #escena = null;

  /** `alCambiar()` follows every change, and `alNarrar(paso)` starts each event. */
  constructor(cronica, arena, { alCambiar, alNarrar }) {
    Object.assign(this, { cronica, arena, alCambiar, alNarrar });
  }

  get ultimo() {
    return this.cronica.turnos.length - 1;
  }

  get actuando() {
    return this.#escena !== null;
  }

  get terminada() {
    return Boolean(this.cronica.fin) && this.posicion === this.ultimo && !this.actuando;
  }

  ir(posicion) {
    this.enMarcha = this.enDirecto = false;
    this.#saltar(posicion);
  }

  /** The end of a finished battle, or the present of a live one. */
  irAlFinal() {
    this.enMarcha = this.enDirecto = !this.cronica.fin;
    this.#saltar(this.ultimo);
  }

  avanzar() {
    this.ir(this.posicion);
    if (this.posicion < this.ultimo) this.#actuar();
  }

  alternar() {
    if (this.enMarcha) return this.ir(this.posicion);
    if (this.terminada) this.ir(0);
    this.enMarcha = true;
    this.continuar();
  }

  /** Call it when the chronicle has grown. */
  continuar() {
    if (this.actuando) return this.alCambiar();
    if (this.enMarcha && this.posicion < this.ultimo) {
      if (this.enDirecto && this.ultimo - this.posicion > RETRASO_MAXIMO) this.#saltar(this.ultimo - 1);
      return this.#actuar();
    }
    if (this.enMarcha) this.enMarcha = this.enDirecto = !this.cronica.fin;
    this.#saltar(this.posicion);
  }

  #saltar(posicion) {
    this.#escena?.abort();
    this.#escena = null;
    this.posicion = Math.max(0, Math.min(this.ultimo, posicion));
    this.arena.detener();
    this.arena.pintar(this.cronica.turnos[this.posicion].lados);
    this.arena.pintarDesenlace(this.terminada);
    this.alCambiar();
  }

  async #actuar() {
    const { signal } = (this.#escena = new AbortController());
    const { velocidad } = this;
    const esperar = async (tiempo) => {
      await new Promise((despertar) => setTimeout(despertar, tiempo / velocidad));
      signal.throwIfAborted();
    };
    this.posicion += 1;
    this.alCambiar();
    try {
      for (const paso of pasos(this.cronica, this.posicion)) {
        this.alNarrar(paso);
        await this.arena.representar(paso, { velocidad, esperar });
      }
    } catch (error) {
      if (signal.aborted) return;
      throw error;
    }
    this.#escena = null;
    this.continuar();
  }
}
