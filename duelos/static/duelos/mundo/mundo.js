// Walking a stage's map until something happens: a zone, a collision or a word with somebody.

import { puntoDe } from "../escenario.js";
import { esperar } from "../espera.js";
import { $ } from "../pagina.js";
import { Andante, Habitante } from "./andante.js";
import { Mandos } from "./mandos.js";
import { encuadrar, pintarMundo } from "./pintura.js";
import { CASILLA, RUMBOS, Terreno } from "./terreno.js";

const MS_POR_PASO = 150;
const ALCANCE_DEL_CHOQUE = 11;

export class Mundo {
  nombre = "mundo";
  origen = [0, 0];
  #turno = null; // While the player may walk: the controls, and whom to tell what happens.
  #enContacto = new Set();

  constructor(visita) {
    this.visita = visita;
    const { etapa, epoca, heroe, notas } = visita;
    this.terreno = new Terreno(etapa.mapa, epoca);
    const [{ x, y }] = this.terreno.con("@");
    this.habitantes = [
      ...visita.enPie.map((encuentro) => new Habitante(encuentro, encuentro.ruta)),
      ...etapa.vecinos.map((vecino) => new Habitante(vecino, vecino.lugar)),
    ];
    // The map may have been edited since the place was noted.
    const sigueLibre = notas.lugar && this.#seLlega([x, y], notas.lugar);
    this.jugador = new Andante(heroe, sigueLibre ? notas.lugar : [x, y], MS_POR_PASO);
    $("lienzo").dataset.lugar = [this.jugador.x, this.jugador.y];
  }

  /** About 12 tiles across the short side, or down to 9 if that lets the map fill the view. */
  escala(ancho, alto) {
    const { terreno } = this;
    const cubre = Math.ceil(Math.max(ancho / terreno.ancho, alto / terreno.alto));
    const lado = Math.min(ancho, alto) / CASILLA;
    return Math.min(Math.floor(lado / 9), Math.max(cubre, Math.floor(lado / 12)));
  }

  /** Resolves to the enemy or the neighbour that the player meets. */
  async explorar(senal) {
    try {
      return await esperar(senal, (avisar, mientras) => {
        this.#turno = { avisar, mandos: new Mandos((evento) => this.#caminoHasta(evento), mientras) };
      });
    } finally {
      this.#turno = null;
    }
  }

  get enReposo() {
    return !this.#turno || ![this.jugador, ...this.habitantes].some(({ falta }) => falta);
  }

  avanzar(ms) {
    if (!this.#turno) return;
    const { jugador } = this;
    const andaba = jugador.falta > 0;
    for (const andante of [jugador, ...this.habitantes]) andante.avanzar(ms);
    const hallado = this.#choque() ?? (andaba && !jugador.falta ? this.#llegar() : null) ?? this.#andar();
    if (hallado) this.#turno.avisar(hallado);
  }

  pintar(pincel, cuadro) {
    this.origen = encuadrar(this.terreno, this.jugador.pies, cuadro);
    pintarMundo(pincel, cuadro, this);
  }

  /** A patrol that was already touching the player has to part before it counts again. */
  #choque() {
    const [x, y] = this.jugador.pies;
    const previos = this.#enContacto;
    const toca = ({ patrulla, pies }) => patrulla && Math.hypot(pies[0] - x, pies[1] - y) < ALCANCE_DEL_CHOQUE;
    this.#enContacto = new Set(this.habitantes.filter(toca));
    return [...this.#enContacto].find((patrulla) => !previos.has(patrulla))?.datos;
  }

  #llegar() {
    const { x, y } = this.jugador;
    $("lienzo").dataset.lugar = [x, y];
    if (this.visita.etapa.modo === "zona" && this.terreno.signo(x, y) === "Z") return this.visita.rival;
    this.visita.anotar({ lugar: [x, y] });
    return null;
  }

  #andar() {
    const { jugador } = this;
    const rumbo = !jugador.falta && this.#turno.mandos.siguiente();
    if (!rumbo) return null;
    jugador.rumbo = rumbo;
    const [x, y] = [jugador.x + RUMBOS[rumbo][0], jugador.y + RUMBOS[rumbo][1]];
    const quieto = this.#quietoEn(x, y);
    if (quieto) quieto.mirarA(jugador.x, jugador.y);
    else if (this.terreno.transitable(x, y)) jugador.andar(rumbo);
    return quieto?.datos;
  }

  #seLlega(desde, meta) {
    const pasos = this.terreno.camino(desde, meta, (...lugar) => this.#quietoEn(...lugar));
    const final = pasos.reduce(([x, y], rumbo) => [x + RUMBOS[rumbo][0], y + RUMBOS[rumbo][1]], desde);
    return String(final) === String(meta) && !this.#quietoEn(...meta);
  }

  #quietoEn(x, y) {
    return this.habitantes.find((otro) => !otro.patrulla && otro.x === x && otro.y === y);
  }

  #caminoHasta(evento) {
    const [x, y] = puntoDe(evento).map((valor, eje) => Math.floor((valor + this.origen[eje]) / CASILLA));
    // A figure is taller than its tile, and people tap on the head.
    const meta = !this.#quietoEn(x, y) && this.#quietoEn(x, y + 1) ? [x, y + 1] : [x, y];
    return this.terreno.camino([this.jugador.x, this.jugador.y], meta, (...lugar) => this.#quietoEn(...lugar));
  }
}
