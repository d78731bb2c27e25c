// One battle on screen: it takes the server's views, and sends the player's choices.

import { jugador, rotulo } from "../../batallas/nombres.js";
import { boton, confirmar, decirError, ignorarToques } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { titular } from "../navegacion.js";
import { elemento } from "../pagina.js";
import { conexion, emitir, orden } from "../servidor.js";
import { lineaDeAlineacion } from "./alineacion.js";
import { ladosDe, Relato } from "./relato.js";
import { Reloj } from "./reloj.js";
import { pregunta, Tablero } from "./tablero.js";

/**
 * @import { FinVisto } from "./final.js"
 * @import { VistaEnJuego } from "./relato.js"
 */

const AVISOS_DEL_RELOJ = [10, 5];

/** @param {VistaEnJuego} vista */
function lineaElegida({ eleccion, prestados = [] }) {
  if (!eleccion) return "";
  if (eleccion.equipo)
    return lineaDeAlineacion(
      eleccion.equipo.map((especie) => prestados.findIndex((uno) => uno.especie === especie) + 1),
    );
  if (eleccion.movimiento) return `ataque ${eleccion.movimiento}`;
  return eleccion.id_pokemon ? `cambiar #${eleccion.id_pokemon}` : eleccion.accion;
}

/** @param {string} texto */
function anunciar(texto) {
  elemento("locutor").textContent = texto;
}

export class Combate {
  #reloj = new Reloj(
    (segundos) => this.#alContar(segundos),
    () => this.#leToca || this.#enPausa,
  );
  #vigencia = new AbortController();
  #vista;
  #relato;
  #tablero;
  #elegida = "";
  #vuelveAntesDe = 0;
  terminado = false;

  /** @param {VistaEnJuego} vista */
  constructor(vista) {
    this.id = vista.id_batalla;
    this.#vista = { ...vista, turno: 0 };
    this.#relato = new Relato(vista);
    this.#tablero = new Tablero({
      vista: () => this.#vista,
      relato: this.#relato,
      elegir: (linea) => this.#elegir(linea),
      teclas: "123456",
      esquina: [this.#reloj.raiz, this.#reloj.barra],
      rendirse: () => this.#rendirse(),
    });
    this.escena = this.#tablero.escena;
    this.raiz = this.#tablero.raiz;
  }

  /** @param {VistaEnJuego} vista An `inicio`, `turno` or `estado`. */
  ver(vista) {
    const anterior = this.#vista;
    if (vista.turno < anterior.turno || this.terminado) return;
    this.#vista = vista;
    if (vista.turno > anterior.turno) {
      this.#elegida = "";
      this.#narrar(vista, anterior);
      // Other buttons have taken the place of those that a finger was on its way to.
      if (vista.fase !== anterior.fase || vista.propio.activo?.id !== anterior.propio.activo?.id)
        ignorarToques(400);
    }
    if (vista.evento === "estado") this.#vuelveAntesDe = 0;
    if ((vista.parado === "pausa") !== (anterior.parado === "pausa")) {
      ignorarToques(400);
      anunciar(this.#pregunta());
    }
    this.#elegida = lineaElegida(vista) || this.#elegida;
    if (this.#elegida.startsWith("elegir "))
      this.#tablero.marcados = this.#elegida.slice("elegir ".length).split(",").map(Number);
    this.#pintar();
    this.#tablero.paneles.pintarEquipos();
    this.#reloj.poner(vista, vista.tiempo_turno);
  }

  /** @param {import("mensajes").EventoReloj} evento */
  ponerReloj(evento) {
    if (evento.turno === this.#vista.turno && !this.terminado) this.#reloj.poner(evento);
  }

  /** @param {number} segundos How long the rival has to come back, or 0 once they have. */
  ponerAusencia(segundos) {
    this.#vuelveAntesDe = segundos && Date.now() + 1000 * segundos;
    anunciar(`${this.#rival} ${segundos ? "se desconectó" : "volvió"}.`);
    this.#pintarConsigna();
  }

  /**
   * Acts out the last turn, and then calls back.
   * @param {FinVisto} fin
   * @param {() => void} alAcabar
   */
  terminar(fin, alAcabar) {
    const { turno } = this.#vista;
    const esElSiguiente = fin.turnos === turno && this.#relato.cronica.turnos.length === turno;
    const pasos = esElSiguiente ? this.#relato.agregar(ladosDe(this.#vista), fin.sucesos) : [];
    this.cerrar();
    if (!pasos.length) return alAcabar();
    this.#vista = { ...this.#vista, acciones: [] };
    this.#pintar();
    this.escena.alTerminar = alAcabar;
    this.escena.contar(pasos, pasos[pasos.length - 1].lados);
  }

  /** An action names no battle, so one that waited for the network would fall on the next. */
  descartarAcciones() {
    this.#vigencia.abort({ error: "sin_batalla" });
  }

  cerrar() {
    this.terminado = true;
    this.descartarAcciones();
    this.escena.alTerminar = () => {};
    this.#reloj.parar();
    this.#tablero.paneles.cerrar();
  }

  /** @param {KeyboardEvent} evento */
  pulsar(evento) {
    this.#tablero.pulsar(evento);
  }

  enfocar() {
    this.#tablero.enfocar();
  }

  get #rival() {
    return jugador(this.#vista.rival.usuario);
  }

  get #leToca() {
    return !this.#elegida && this.#vista.acciones.length > 0;
  }

  get #enPausa() {
    return this.#vista.parado === "pausa" && !this.terminado;
  }

  /** A pause may last for days, and the battle covers every other screen. */
  #pausa() {
    const dejar = async () => {
      const detalle = "Pierdes este cruce. Si vuelves, conservas tus puntos.";
      if (await confirmar("¿Dejar el torneo?", detalle, "Dejarlo")) {
        await orden("salir_torneo");
        emitir({ evento: "torneo_dejado" });
      }
    };
    return crear(
      "div",
      { class: "en-pausa" },
      crear("p", {}, "Tu batalla seguirá donde está, y tus relojes también."),
      boton("Dejar el torneo", dejar, "chico discreto"),
    );
  }

  /**
   * @param {VistaEnJuego} vista
   * @param {VistaEnJuego} anterior
   */
  #narrar(vista, anterior) {
    const lados = ladosDe(vista);
    if (vista.turno !== this.#relato.cronica.turnos.length + 1) {
      this.escena.contar([], lados, { quieto: true });
      this.#ponerseAlDia();
      return;
    }
    const pasos = this.#relato.agregar(lados, vista.sucesos ?? []);
    const seguido = anterior.turno > 0 && !anterior.acciones.length;
    this.escena.contar(pasos, lados, { seguido, quieto: vista.turno === 1 });
    const salud = lados.map(
      ({ activo }) =>
        activo && `${rotulo(activo.especie)}: ${activo.salud_actual} de ${activo.salud_maxima}.`,
    );
    const antes = seguido ? elemento("locutor").textContent : "";
    anunciar(
      [
        antes,
        ...pasos.map(({ texto }) => texto),
        ...(this.#leToca ? [...salud, this.#pregunta()] : []),
      ].join(" "),
    );
  }

  /** Some turns were played while this page was away, and the replay has them. */
  async #ponerseAlDia() {
    const { turno } = this.#vista;
    anunciar(`Sigues en tu batalla, en el turno ${turno}.`);
    const repeticion = await orden("repeticion", [this.id]).catch(() => null);
    if (!repeticion || this.terminado || turno !== this.#vista.turno) return;
    const lados = ladosDe(this.#vista);
    const pasos = this.#relato.reponer(repeticion.turnos.slice(0, turno));
    // The player knows more of their own side than a replay tells.
    this.#relato.cronica.turnos[turno - 1].lados = lados;
    this.escena.contar(pasos, lados, { quieto: true });
  }

  /** @param {string} linea */
  async #elegir(linea) {
    const { turno, acciones } = this.#vista;
    if (this.#elegida || !acciones.includes(linea)) return;
    this.#elegida = linea;
    ignorarToques();
    this.escena.saltar();
    this.#pintar();
    anunciar("Elegido.");
    try {
      await conexion.pedir(linea, turno, this.#vigencia.signal);
    } catch (error) {
      if (this.terminado || turno !== this.#vista.turno) return;
      this.#elegida = "";
      this.#pintar();
      if (/** @type {{error: string}} */ (error).error !== "sin_batalla") decirError(error);
      await this.preguntar();
    }
  }

  async #rendirse() {
    await conexion.pedir("rendirse", undefined, this.#vigencia.signal).catch((error) => {
      if (error.error !== "sin_batalla") throw error;
    });
  }

  /** Asks how things stand. */
  async preguntar() {
    const ahora = await conexion.pedir("estado").catch(() => null);
    if (ahora?.id_batalla === this.id) this.ver(ahora);
  }

  /** @param {number} segundos */
  #alContar(segundos) {
    if (this.#vuelveAntesDe) this.#pintarConsigna();
    if (!this.#leToca) return;
    if (AVISOS_DEL_RELOJ.includes(segundos))
      elemento("alarma").textContent = `Quedan ${segundos} segundos.`;
    // Better the three that are marked than the first three, which is what running out picks.
    if (segundos <= 1) this.#elegir(lineaDeAlineacion(this.#tablero.marcados));
  }

  #pregunta() {
    if (this.terminado) return "Fin de la batalla";
    if (this.#enPausa) return "El torneo está en pausa";
    if (!this.#leToca) return this.#elegida ? "Esperando a tu rival…" : "Tu rival elige relevo…";
    return pregunta(this.#vista);
  }

  #pintarConsigna() {
    const espera = Math.max(0, Math.ceil((this.#vuelveAntesDe - Date.now()) / 1000));
    const ausente = this.#vuelveAntesDe > 0 && !this.terminado && !this.#enPausa;
    this.#tablero.consignar(ausente ? `Rival sin conexión: ${espera} s` : this.#pregunta(), {
      leToca: this.#leToca,
      conVelocidad: !this.#enPausa,
    });
  }

  #pintar() {
    const vista = this.#vista;
    const ultimos = (vista.turnos_restantes ?? Infinity) <= 10;
    this.#tablero.titular(
      `Turno ${vista.turno}`,
      vista.reloj && !ultimos
        ? this.#reloj.limite
        : crear("small", {}, ultimos ? `Quedan ${vista.turnos_restantes}` : rotulo(vista.variante)),
    );
    this.#pintarConsigna();
    if (this.#enPausa) this.#tablero.poner(this.#pausa());
    else this.#tablero.ponerMandos(this.#elegida);
    titular(this.#leToca ? "¡Te toca!" : this.#pregunta());
  }
}
