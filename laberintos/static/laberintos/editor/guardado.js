// Autosave: keeps the server and the model in step, one request at a time.

import { direccionDeLaberinto, enviar } from "./servidor.js";
import { Ficha } from "./taller.js";

const PAUSA = 400;
const REINTENTO = 3000;
export const CONFLICTO = "edicion_en_conflicto";

export class Guardado extends EventTarget {
  #taller;
  #cola = Promise.resolve();
  #plazo;

  constructor(taller) {
    super();
    this.#taller = taller;
    taller.alCambiar(() => this.#programar(PAUSA));
  }

  get pendiente() {
    return this.#taller.fichas.some((ficha) => ficha.pendiente);
  }

  guardar() {
    return this.#encolar(async () => {
      for (const ficha of this.#taller.fichas) {
        if (ficha.percance?.error === CONFLICTO) continue;
        if (ficha.pendiente) await this.#subir(ficha);
        else ficha.percance = null;
      }
    });
  }

  /** Brings in what others have saved. A maze with unsaved changes is left alone, unless `descartada`. */
  traer(descartada = null) {
    return this.#encolar(async () => {
      const taller = this.#taller;
      const { laberintos } = await enviar("GET", "laberintos");
      // A dialog that opened meanwhile is working on the maze as it was.
      if (!descartada && document.querySelector("dialog[open]")) return;
      const remotos = new Map(laberintos.map((remoto) => [remoto.laberinto.clave, remoto]));
      for (const clave of remotos.keys()) {
        if (!taller.fichas.some((ficha) => ficha.clave === clave)) taller.fichas.push(new Ficha(clave));
      }
      const remoto = ({ clave }) => remotos.get(clave) ?? { laberinto: null, version: "" };
      const viejas = taller.fichas.filter(
        (ficha) => ficha === descartada || (!ficha.pendiente && remoto(ficha).version !== ficha.version),
      );
      for (const ficha of viejas) taller.adoptar(ficha, remoto(ficha));
      if (viejas.length) taller.anunciar();
    });
  }

  #programar(espera) {
    clearTimeout(this.#plazo);
    this.#plazo = setTimeout(() => this.guardar(), espera);
  }

  #encolar(tarea) {
    const hecha = this.#cola.then(tarea).finally(() => this.dispatchEvent(new Event("cambio")));
    this.#cola = hecha.catch(() => {});
    return hecha;
  }

  async #subir(ficha) {
    // A request that got no answer may have been applied. It goes again first, to learn its version.
    const { laberinto } = ficha.sinRespuesta ?? ficha;
    const { version, clave } = ficha;
    try {
      const respuesta = laberinto
        ? await enviar("PUT", "laberintos", { laberinto, version })
        : await enviar("DELETE", direccionDeLaberinto(clave), { version });
      Object.assign(ficha, { guardado: laberinto, version: respuesta.version ?? "", percance: null, sinRespuesta: null });
      if (ficha.pendiente) this.#programar(PAUSA);
    } catch (error) {
      if (!error.mensaje) throw error;
      const pasajero = [0, 403, 503].includes(error.estado);
      Object.assign(ficha, { percance: error, sinRespuesta: pasajero ? { laberinto } : null });
      if (pasajero) this.#programar(REINTENTO);
      if (error.error === CONFLICTO) this.dispatchEvent(new CustomEvent("conflicto", { detail: ficha }));
    }
  }
}
