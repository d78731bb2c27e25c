// The editor's model: the mazes, what is selected, and undo. Views read it and listen for `cambio`.

import { asentar, completar } from "./documento.js";

const PASOS_ATRAS = 200;

/** One maze. `laberinto` is never changed in place, and is null once removed. */
export class Ficha {
  laberinto = null;
  guardado = null; // What the server is known to hold, at `version`.
  version = "";
  sinRespuesta = null; // What was sent and not answered. The server may hold it instead.
  percance = null;

  constructor(clave) {
    this.clave = clave;
  }

  get pendiente() {
    return this.laberinto !== this.guardado || this.sinRespuesta !== null;
  }
}

export class Taller extends EventTarget {
  fichas = [];
  ficha = null;
  puesto = -1; // The selected room.
  // A step's `estados` maps each `Ficha` that it changed to the fields to put back.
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

  /** Takes back the keystrokes of `racha`, leaving no step to undo or redo. */
  anularRacha(racha) {
    if (this.atras.at(-1)?.racha !== racha) return;
    for (const [ficha, campos] of this.atras.pop().estados) Object.assign(ficha, campos);
    this.anunciar(true);
  }

  fichaDe(clave) {
    if (!this.fichas.some((ficha) => ficha.clave === clave)) this.fichas.push(new Ficha(clave));
    return this.fichas.find((ficha) => ficha.clave === clave);
  }

  agregar(laberinto) {
    this.#sustituir("agregar el laberinto", this.fichaDe(laberinto.clave), completar(laberinto), -1);
  }

  quitar() {
    this.#sustituir("quitar el laberinto", this.ficha, null, -1);
  }

  deshacer() {
    // A field that holds what the model does not have is put back first.
    if (this.dispatchEvent(new Event("deshacer", { cancelable: true }))) this.#viajar(this.atras, this.adelante);
    else this.anunciar();
  }

  rehacer() {
    this.#viajar(this.adelante, this.atras);
  }

  /** Takes the server's version. Undoing past it would wipe out someone else's work unseen. */
  adoptar(ficha, remoto) {
    const inofensivo = ({ estados }) => !estados.has(ficha) || "version" in estados.get(ficha);
    this.atras = this.atras.filter(inofensivo);
    this.adelante = this.adelante.filter(inofensivo);
    this.#poner(ficha, remoto);
  }

  /** Undoing this brings back the old version number too, so the conflict returns with the work. */
  descartar(ficha, remoto) {
    const { laberinto, guardado, version, percance } = ficha;
    this.#apuntar("descartar tu versión", [[ficha, { laberinto, guardado, version, percance }]]);
    this.#poner(ficha, remoto);
  }

  /** The mazes that an import brought are one step. Those that were here already are no part of it. */
  importar(remotos) {
    const fichas = remotos.map(({ laberinto }) => this.fichaDe(laberinto.clave));
    const nuevas = fichas.filter((ficha) => !ficha.laberinto && !ficha.pendiente);
    for (const ficha of nuevas) this.adoptar(ficha, remotos[fichas.indexOf(ficha)]);
    if (nuevas.length) this.#apuntar("importar", nuevas.map((ficha) => [ficha, { laberinto: null }]));
    this.elegir(nuevas[0] ?? fichas[0] ?? this.ficha);
  }

  #poner(ficha, { laberinto, version }) {
    const elegida = ficha === this.ficha && this.habitacion?.nombre;
    ficha.laberinto = ficha.guardado = laberinto && completar(laberinto);
    Object.assign(ficha, { version, percance: null });
    if (elegida) this.puesto = this.laberinto?.habitaciones.findIndex(({ nombre }) => nombre === elegida) ?? -1;
  }

  #apuntar(rotulo, estados, racha = null) {
    const puesto = estados[0][0] === this.ficha ? this.puesto : -1;
    this.atras = [...this.atras, { rotulo, racha, puesto, estados: new Map(estados) }].slice(-PASOS_ATRAS);
    this.adelante = [];
  }

  #sustituir(rotulo, ficha, laberinto, puesto, racha = null) {
    if (!racha || this.atras.at(-1)?.racha !== racha) this.#apuntar(rotulo, [[ficha, { laberinto: ficha.laberinto }]], racha);
    ficha.laberinto = laberinto;
    Object.assign(this, { ficha, puesto });
    this.anunciar(Boolean(racha));
  }

  #viajar(origen, destino) {
    if (!origen.length) return;
    const { rotulo, estados, puesto } = origen.pop();
    const [primera] = estados.keys();
    const vuelta = { rotulo, estados: new Map(), puesto: primera === this.ficha ? this.puesto : -1 };
    for (const [ficha, campos] of estados) {
      vuelta.estados.set(ficha, Object.fromEntries(Object.keys(campos).map((campo) => [campo, ficha[campo]])));
      Object.assign(ficha, campos);
    }
    destino.push(vuelta);
    this.elegir(primera, puesto);
  }
}
