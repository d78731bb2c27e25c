// The student's files: what the server has, and the edits that it has yet to get.
//
// The browser stores an edit only until the server has it, and `sesion.js` drops it on a sign-out.

import { claveUnica } from "../nucleo/peticion.js";
import { PRIVADO, tokenDeSesion } from "../nucleo/sesion.js";

/**
 * @import { Llamar, Negativa } from "./cuenta.js"
 * @import { Prueba } from "./prueba.js"
 *
 * @typedef {Record<string, string | null>} Cambios Null deletes that file.
 * @typedef {{cambios: Cambios, base: number, pestana: string, paso: number, nota: string}} Envio
 * @typedef {{formato: number, cuenta: number, envio: Envio}} Resto
 *
 * @typedef {object} Estado
 * @property {number} cuenta
 * @property {number} revision
 * @property {Record<string, string> | null} archivos
 * @property {number} nivel
 * @property {Prueba | null} prueba
 */

const FORMATO = 1;
const PREFIJO = `${PRIVADO}taller.`;
const PAUSA = 1000;
const CRUCE =
  "Tu bot también cambió en otra pestaña o en otro equipo. Lo de allí está en Versiones.";
const RESCATE = "Quedaban cambios sin guardar en este equipo. Los tienes en Versiones.";

/** What was unsent when a session ended. It is saved if that same account comes back to this tab.
 * @type {Resto[]} */
const sinSesion = [];

export class Borrador {
  /** Why the last save failed, or "". */
  fallo = "";
  #pestana = claveUnica();
  #paso = 0;
  #cuenta = 0;
  #revision = -1;
  #nota = "";
  /** @type {Record<string, string>} */
  #guardados = {};
  /** @type {Map<string, string | null>} */
  #pendientes = new Map();
  #cola = Promise.resolve();
  #plazo = 0;

  /**
   * @param {Llamar} llamar
   * @param {object} opciones
   * @param {AbortSignal} opciones.senal
   * @param {() => void} opciones.alCambiar The files, or whether they are saved.
   * @param {(texto: string) => void} opciones.alAvisar
   */
  constructor(llamar, { senal, alCambiar, alAvisar }) {
    this.llamar = llamar;
    this.alCambiar = alCambiar;
    this.alAvisar = alAvisar;
    senal.addEventListener("abort", () => {
      clearTimeout(this.#plazo);
      if (this.sinGuardar) sinSesion.push(this.#resto());
    });
    addEventListener("pagehide", () => this.#despedirse(), { signal: senal });
  }

  get cargado() {
    return this.#revision >= 0;
  }

  get sinGuardar() {
    return this.#pendientes.size > 0;
  }

  /** @returns {Map<string, string>} */
  get archivos() {
    const todos = new Map([...Object.entries(this.#guardados), ...this.#pendientes]);
    return /** @type {Map<string, string>} */ (new Map([...todos].filter(([, t]) => t !== null)));
  }

  /**
   * @param {Cambios} cambios
   * @param {string} [nota] Makes it a version of its own.
   */
  editar(cambios, nota = "") {
    for (const [nombre, texto] of Object.entries(cambios)) this.#pendientes.set(nombre, texto);
    this.#nota ||= nota.slice(0, 80);
    this.#paso += 1;
    this.#almacenar();
    this.#plazo ||= setTimeout(() => this.guardar().catch(() => {}), PAUSA);
    this.alCambiar();
  }

  /** Resolves once the server has every edit made so far. */
  guardar() {
    clearTimeout(this.#plazo);
    this.#plazo = 0;
    const hecho = this.#cola.then(() => this.#enviar());
    this.#cola = hecho.catch(() => {});
    return hecho;
  }

  /** Asks the server, and takes its files unless that would undo an edit. */
  async leer() {
    if (!this.cargado) return this.#cargar();
    const [paso, estaba] = [this.#paso, this.sinGuardar];
    /** @type {Estado} */
    const estado = await this.llamar(`?revision=${this.#revision}`);
    if (!estaba && paso === this.#paso && estado.archivos) this.#adoptar(estado);
    return estado;
  }

  async #cargar() {
    /** @type {Estado} */
    let estado = await this.llamar("");
    this.#cuenta = estado.cuenta;
    const rescatadas = new Set(); // A tab's edit may be both in memory and in storage.
    for (const { resto, olvidar } of restos()) {
      const suyo = resto.formato === FORMATO && resto.cuenta === estado.cuenta;
      if (suyo && !rescatadas.has(resto.envio.pestana)) {
        rescatadas.add(resto.envio.pestana);
        estado = (await this.#rescatar(resto.envio)) ?? estado;
      }
      olvidar();
    }
    this.#adoptar(estado);
    return estado;
  }

  /** @param {Envio} envio */
  async #rescatar(envio) {
    try {
      const estado = await this.llamar("/versiones", { ...envio, rescate: true });
      if (estado.cruce) this.alAvisar(RESCATE);
      return estado;
    } catch (negativa) {
      if (!esDefinitiva(negativa)) throw negativa;
      this.editar(envio.cambios); // For the student to mend.
    }
  }

  async #enviar() {
    if (!this.sinGuardar) return;
    const { envio } = this.#resto();
    try {
      const estado = await this.llamar("/versiones", envio);
      for (const [nombre, texto] of Object.entries(envio.cambios)) {
        if (this.#pendientes.get(nombre) === texto) this.#pendientes.delete(nombre);
      }
      if (this.#nota === envio.nota) this.#nota = "";
      this.fallo = "";
      if (estado.cruce) this.alAvisar(CRUCE);
      this.#adoptar(estado);
      this.#almacenar();
    } catch (negativa) {
      const { error, mensaje } = /** @type {Negativa} */ (negativa);
      this.fallo =
        error === "sin_conexion"
          ? "No hay conexión. Sigue, que se guardará cuando vuelva."
          : mensaje;
      if (!esDefinitiva(negativa)) {
        this.#plazo ||= setTimeout(() => this.guardar().catch(() => {}), PAUSA);
      }
      this.alCambiar();
      throw negativa;
    }
  }

  /** @param {Estado} estado */
  #adoptar({ revision, archivos }) {
    this.#revision = revision;
    this.#guardados = archivos ?? this.#guardados;
    this.alCambiar();
  }

  /** @returns {Resto} */
  #resto() {
    const envio = {
      cambios: Object.fromEntries(this.#pendientes),
      base: Math.max(0, this.#revision),
      pestana: this.#pestana,
      paso: this.#paso,
      nota: this.#nota,
    };
    return { formato: FORMATO, cuenta: this.#cuenta, envio };
  }

  #almacenar() {
    const clave = PREFIJO + this.#pestana;
    try {
      if (this.sinGuardar) localStorage.setItem(clave, JSON.stringify(this.#resto()));
      else localStorage.removeItem(clave);
    } catch {
      // With storage blocked or full, an edit lasts as long as the page.
    }
  }

  /** The one kind of request that outlives its page. */
  #despedirse() {
    if (!this.sinGuardar) return;
    const headers = { Authorization: `Bearer ${tokenDeSesion()}` };
    const body = JSON.stringify(this.#resto().envio);
    fetch("/api/taller/versiones", { method: "POST", headers, body, keepalive: true }).catch(
      () => {},
    );
  }
}

/** @param {unknown} negativa */
function esDefinitiva(negativa) {
  return [400, 403, 413, 422].includes(/** @type {Negativa} */ (negativa).estado);
}

/** @returns {{resto: Resto, olvidar: () => void}[]} */
function restos() {
  const enMemoria = sinSesion.map((resto) => ({ resto, olvidar: () => void sinSesion.shift() }));
  try {
    const guardados = Object.entries(localStorage)
      .filter(([clave]) => clave.startsWith(PREFIJO))
      .map(([clave, texto]) => ({
        resto: JSON.parse(texto),
        // Its tab may still be open, and have stored more since.
        olvidar: () =>
          void (localStorage.getItem(clave) === texto && localStorage.removeItem(clave)),
      }));
    return [...enMemoria, ...guardados];
  } catch {
    return enMemoria;
  }
}
