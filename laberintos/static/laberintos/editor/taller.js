// The editor's model: the mazes, what is selected, and undo. Views read it and listen for `cambio`.

import { asentar, completar } from "./documento.js";

const PASOS_ATRAS = 200;

/** One maze. `laberinto` is never changed in place, and is null once removed. */
export class Ficha {
  laberinto = null;
  guardado = null; // What the server is known to hold, at `version`.
  version = "";
  percance = null;

  constructor(clave) {
    this.clave = clave;
  }

  get pendiente() {
    return this.laberinto !== this.guardado;
  }
}

export class Taller extends EventTarget {
  fichas = [];
  ficha = null;
  puesto = -1; // The selected room.
  atras = [];
  adelante = [];

  get laberinto() {
    return this.ficha?.laberinto ?? null;
  }

  get habitacion() {
    return this.laberinto?.habitaciones[this.puesto] ?? null;
  }

  /** `tecleando` tells the views that a field caused it, and must keep what is being typed. */
  anunciar(tecleando = false) {
    this.dispatchEvent(new CustomEvent("cambio", { detail: { tecleando } }));
  }

  alCambiar(oyente) {
    this.addEventListener("cambio", ({ detail }) => oyente(detail));
  }

  elegir(ficha, puesto = -1) {
    Object.assign(this, { ficha, puesto });
    this.cerrarRacha();
    this.anunciar();
  }

  /** Applies `cambio(laberinto, habitacion)` to a copy. Keystrokes of one `racha` undo together. */
  editar(rotulo, cambio, { racha = null, puesto = this.puesto } = {}) {
    const copia = structuredClone(this.laberinto);
    cambio(copia, copia.habitaciones[this.puesto]);
    asentar(copia);
    const despublicado = this.laberinto.publicado && !copia.publicado && !(copia.inicial && copia.final);
    this.#sustituir(rotulo, this.ficha, copia, puesto, racha);
    if (despublicado) this.dispatchEvent(new Event("despublicado"));
  }

  cerrarRacha() {
    if (this.atras.length) this.atras.at(-1).racha = null;
  }

  agregar(laberinto) {
    const ficha = new Ficha(laberinto.clave);
    this.fichas.push(ficha);
    this.#sustituir("agregar el laberinto", ficha, completar(laberinto), -1);
  }

  quitar() {
    this.#sustituir("quitar el laberinto", this.ficha, null, -1);
  }

  deshacer() {
    this.#viajar(this.atras, this.adelante);
  }

  rehacer() {
    this.#viajar(this.adelante, this.atras);
  }

  /** Takes the server's version. Undoing past it would wipe out someone else's work unseen. */
  adoptar(ficha, { laberinto, version }) {
    const elegida = ficha === this.ficha && this.habitacion?.nombre;
    ficha.laberinto = ficha.guardado = laberinto && completar(laberinto);
    Object.assign(ficha, { version, percance: null });
    this.atras = this.atras.filter((paso) => paso.ficha !== ficha);
    this.adelante = this.adelante.filter((paso) => paso.ficha !== ficha);
    if (elegida) this.puesto = this.laberinto?.habitaciones.findIndex(({ nombre }) => nombre === elegida) ?? -1;
  }

  #sustituir(rotulo, ficha, laberinto, puesto, racha = null) {
    if (!racha || this.atras.at(-1)?.racha !== racha) {
      this.atras.push({ rotulo, racha, ficha, laberinto: ficha.laberinto, puesto: this.puesto });
      this.atras = this.atras.slice(-PASOS_ATRAS);
    }
    ficha.laberinto = laberinto;
    Object.assign(this, { ficha, puesto, adelante: [] });
    this.anunciar(Boolean(racha));
  }

  #viajar(origen, destino) {
    if (!origen.length) return;
    const { rotulo, ficha, laberinto, puesto } = origen.pop();
    destino.push({ rotulo, ficha, laberinto: ficha.laberinto, puesto: ficha === this.ficha ? this.puesto : -1 });
    ficha.laberinto = laberinto;
    this.elegir(ficha, puesto);
  }
}
