// Autosave: keeps the server and the model in step, one request at a time.

import { direccionDeLaberinto, enviar } from "./servidor.js";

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
        // A request that got no answer may have been applied. It goes again first, to learn its version.
        if (ficha.sinRespuesta && !(await this.#subir(ficha, ficha.sinRespuesta.laberinto))) continue;
        if (ficha.pendiente) await this.#subir(ficha, ficha.laberinto);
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
      for (const clave of remotos.keys()) taller.fichaDe(clave);
      const remoto = ({ clave }) => remotos.get(clave) ?? { laberinto: null, version: "" };
      if (descartada) taller.descartar(descartada, remoto(descartada));
      const viejas = taller.fichas.filter((ficha) => !ficha.pendiente && remoto(ficha).version !== ficha.version);
      for (const ficha of viejas) taller.adoptar(ficha, remoto(ficha));
      if (descartada || viejas.length) taller.anunciar();
    });
  }

  /** Resolves to the import's notices. The same file never comes in twice, so it can be sent again. */
  importar(cuerpo) {
    return this.#encolar(async () => {
      const subir = () => enviar("POST", "importar", cuerpo);
      const { laberintos, avisos } = await subir().catch((error) => (error.estado === 0 ? subir() : Promise.reject(error)));
      this.#taller.importar(laberintos);
      return avisos;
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

  async #subir(ficha, laberinto) {
    const { version, clave } = ficha;
    ficha.sinRespuesta = { laberinto };
    try {
      const respuesta = laberinto
        ? await enviar("PUT", "laberintos", { laberinto, version })
        : await enviar("DELETE", direccionDeLaberinto(clave), { version });
      Object.assign(ficha, { guardado: laberinto, version: respuesta.version ?? "", percance: null, sinRespuesta: null });
    } catch (error) {
      if (!error.mensaje) throw error;
      const pasajero = [0, 403, 503].includes(error.estado);
      Object.assign(ficha, { percance: error, sinRespuesta: pasajero ? { laberinto } : null });
      if (pasajero) this.#programar(REINTENTO);
    }
    return !ficha.percance;
  }
}
