// The WebSocket protocol from a page: one connection that outlives the sockets that carry it.

import { claveUnica, ErrorDeApi } from "./peticion.js";

// A frozen node keeps its sockets open, and a page cannot send pings, so it sends `latido`.
// Silence is counted in ticks and not by the clock: a page that slept has heard nothing either.
const TIC = 500;
const TICS_HASTA_PREGUNTAR = 2;
const TICS_HASTA_RENUNCIAR = 7;
const ESPERA_AL_ABRIR = 4000;
const ESPERA_AL_SALUDAR = 15000;
// How long a node is tried alone before the next one is tried beside it.
const VENTAJA = 400;
const PAUSA_MAXIMA = 1000;
const REINTENTOS_SIN_BASE = 15;

/**
 * @typedef {{evento: string, [campo: string]: any}} Evento
 * @typedef {{id: number, ok: boolean, datos: any, error: string, mensaje: string}} Respuesta
 * @typedef {object} Pendiente
 * @property {string} trama
 * @property {(datos: any) => void} resolver
 * @property {(error: Error) => void} rechazar
 * @property {number} reintentos
 *
 * @typedef {object} Opciones
 * @property {(pedir: (orden: string) => Promise<any>) => Promise<void>} saludar Runs on each new
 *   socket, before any request that waits. If it throws, another socket is tried.
 * @property {(mensaje: any, pedir: (orden: string) => Promise<any>) => Promise<unknown> | null}
 *   [preparar] Sees each reply and event first. A promise holds back that one and all that follow.
 * @property {(evento: Evento) => void} alEvento
 * @property {() => void} alCambiar `conectada` or `fracasos` changed.
 * @property {number} [tic] Milliseconds. A page that only watches can be slower to notice.
 */

/** @param {number} tiempo */
function dormir(tiempo) {
  return new Promise((despertar) => setTimeout(despertar, tiempo));
}

/**
 * The first of those nodes to accept a socket, or null if none does.
 * @param {string[]} nodos
 * @returns {Promise<{enchufe: WebSocket, nodo: string} | null>}
 */
function enlazar(nodos) {
  return new Promise((resolver) => {
    const porProbar = [...nodos];
    /** @type {Set<WebSocket>} */
    const abriendo = new Set();
    let relevo = 0;
    const probar = () => {
      clearTimeout(relevo);
      const nodo = porProbar.shift();
      if (nodo === undefined) {
        if (!abriendo.size) resolver(null);
        return;
      }
      const enchufe = new WebSocket(`${nodo.replace(/^http/, "ws")}/ws/`);
      const plazo = setTimeout(() => enchufe.close(), ESPERA_AL_ABRIR);
      abriendo.add(enchufe);
      relevo = setTimeout(probar, VENTAJA);
      enchufe.onclose = () => {
        clearTimeout(plazo);
        abriendo.delete(enchufe);
        probar();
      };
      enchufe.onopen = () => {
        clearTimeout(plazo);
        porProbar.length = 0;
        abriendo.delete(enchufe);
        resolver({ enchufe, nodo });
        for (const sobrante of abriendo) sobrante.close();
      };
    };
    probar();
  });
}

export class Conexion {
  conectada = false;
  /** The node that it is on, or was on last. */
  nodo = "";
  /** Tries in a row in which no node took it. */
  fracasos = 0;
  #nodos = new Set([location.origin]);
  #opciones;
  /** @type {Map<number, Pendiente>} */
  #pendientes = new Map();
  /** @type {WebSocket | null} */
  #enchufe = null;
  /** @type {AbortController | null} */
  #vida = null;
  #ultimoId = 0;

  /**
   * @param {string[]} nodos
   * @param {Opciones} opciones
   */
  constructor(nodos, opciones) {
    this.#opciones = opciones;
    this.conocer(nodos);
  }

  /** Whether it takes requests, even if just now it is between two nodes. */
  get abierta() {
    return this.#vida !== null;
  }

  /**
   * None is ever forgotten: a node that dies leaves the server's list, and returns on its port.
   * @param {string[]} nodos
   */
  conocer(nodos) {
    for (const nodo of nodos) {
      // A browser refuses a plain socket to a page that came by https.
      if (location.protocol === "http:" || nodo.startsWith("https:"))
        this.#nodos.add(new URL(nodo).origin);
    }
  }

  abrir() {
    if (this.#vida) return;
    this.#vida = new AbortController();
    this.fracasos = 0;
    this.#mantener(this.#vida.signal);
  }

  /** Hangs up. What has no reply yet is refused: the next session may be someone else's. */
  cerrar() {
    this.#vida?.abort();
    this.#vida = null;
    this.conectada = false;
    for (const { rechazar } of this.#pendientes.values()) rechazar(cerrada());
    this.#pendientes.clear();
  }

  /**
   * The `datos` of a command. It acts once, however many nodes die. A refusal is an `ErrorDeApi`.
   * @param {string} orden
   * @param {number} [turno]
   * @param {AbortSignal} [senal] Stops sending it, and refuses it with the signal's reason.
   * @returns {Promise<any>}
   */
  pedir(orden, turno, senal) {
    if (senal?.aborted) return Promise.reject(senal.reason);
    if (!this.#vida) return Promise.reject(cerrada());
    const id = ++this.#ultimoId;
    const trama = JSON.stringify({ id, orden, turno, unica: claveUnica() });
    return new Promise((resolver, rechazar) => {
      this.#pendientes.set(id, { trama, resolver, rechazar, reintentos: 0 });
      senal?.addEventListener("abort", () => this.#pendientes.delete(id) && rechazar(senal.reason));
      if (this.conectada) this.#enchufe?.send(trama);
    });
  }

  /** @param {AbortSignal} vida */
  async #mantener(vida) {
    let fallido = "";
    while (!vida.aborted) {
      // The node that just failed goes last: if it is frozen, trying it costs time.
      const enlace = await enlazar(
        [...this.#nodos].sort((a, b) => +(a === fallido) - +(b === fallido)),
      );
      if (vida.aborted) return enlace?.enchufe.close();
      if (enlace) {
        fallido = this.nodo = enlace.nodo;
        await this.#usar(enlace.enchufe, vida);
        if (vida.aborted) return;
      }
      this.fracasos = this.conectada ? 0 : this.fracasos + 1;
      this.conectada = false;
      this.#opciones.alCambiar();
      await dormir(Math.min(PAUSA_MAXIMA, 200 * this.fracasos));
    }
  }

  /**
   * Resolves when that socket is of no more use.
   * @param {WebSocket} enchufe
   * @param {AbortSignal} vida
   * @returns {Promise<void>}
   */
  #usar(enchufe, vida) {
    return new Promise((terminar) => {
      /** The requests of `saludar` and `preparar`, which die with this socket. @type {Map<number, Pendiente>} */
      const saludos = new Map();
      let silencio = 0;
      /** Messages in order, of which the first waits for `preparar`. @type {any[]} */
      const retenidos = [];
      /** @param {any} mensaje */
      const entregar = (mensaje) => {
        if (!mensaje.evento) this.#responder(mensaje, this.#pendientes);
        else if (!vida.aborted) this.#opciones.alEvento(mensaje);
      };
      const despachar = (preparado = false) => {
        const espera = preparado ? null : this.#opciones.preparar?.(retenidos[0], pedir);
        if (espera) {
          espera.then(() => retenidos.length && despachar(true));
          return;
        }
        try {
          entregar(retenidos.shift());
        } finally {
          if (retenidos.length) despachar();
        }
      };
      const soltar = () => {
        clearInterval(pulso);
        clearTimeout(plazo);
        vida.removeEventListener("abort", soltar);
        enchufe.onmessage = enchufe.onclose = null;
        enchufe.close();
        terminar();
        retenidos.splice(0).forEach(entregar);
      };
      const pulso = setInterval(() => {
        silencio += 1;
        if (silencio === TICS_HASTA_PREGUNTAR) enchufe.send("latido");
        if (silencio === TICS_HASTA_RENUNCIAR) soltar();
      }, this.#opciones.tic ?? TIC);
      const plazo = setTimeout(soltar, ESPERA_AL_SALUDAR);
      vida.addEventListener("abort", soltar);
      enchufe.onclose = soltar;
      enchufe.onmessage = ({ data }) => {
        silencio = 0;
        const mensaje = JSON.parse(data);
        if (saludos.has(mensaje.id)) this.#responder(mensaje, saludos);
        else if (mensaje.evento !== "latido" && retenidos.push(mensaje) === 1) despachar();
      };
      /** @param {string} orden */
      const pedir = (orden) =>
        new Promise((resolver, rechazar) => {
          const id = ++this.#ultimoId;
          const trama = JSON.stringify({ id, orden });
          saludos.set(id, { trama, resolver, rechazar, reintentos: REINTENTOS_SIN_BASE });
          enchufe.send(trama);
        });
      this.#opciones.saludar(pedir).then(() => {
        if (enchufe.readyState !== WebSocket.OPEN) return;
        clearTimeout(plazo);
        this.#enchufe = enchufe;
        this.conectada = true;
        this.fracasos = 0;
        for (const { trama } of this.#pendientes.values()) enchufe.send(trama);
        this.#opciones.alCambiar();
      }, soltar);
    });
  }

  /**
   * @param {Respuesta} respuesta
   * @param {Map<number, Pendiente>} pendientes
   */
  #responder(respuesta, pendientes) {
    const pendiente = pendientes.get(respuesta.id);
    if (!pendiente) return;
    // It may have been committed all the same. Asking again with its `unica` tells.
    if (respuesta.error === "base_no_disponible" && pendiente.reintentos++ < REINTENTOS_SIN_BASE) {
      setTimeout(() => {
        if (this.conectada && pendientes.has(respuesta.id)) this.#enchufe?.send(pendiente.trama);
      }, PAUSA_MAXIMA);
      return;
    }
    pendientes.delete(respuesta.id);
    if (respuesta.ok) pendiente.resolver(respuesta.datos);
    else pendiente.rechazar(new ErrorDeApi(respuesta, 0));
  }
}

function cerrada() {
  return new ErrorDeApi(
    { error: "sin_conexion", mensaje: "La conexión con el servidor está cerrada." },
    0,
  );
}
