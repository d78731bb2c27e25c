// Looking around for enemies, by turning the phone, dragging or the arrow keys. Angles in degrees.

import { ciclo, pintarAmbiente } from "../ambiente.js";
import { ICONOS, ovalo, plantar, SOMBRA } from "../arte.js";
import { puntoDe } from "../escenario.js";
import { esperar } from "../espera.js";
import { escalaDeFondo, pintarFondo } from "../fondo.js";
import { $, enCalma, teclaDeJuego } from "../pagina.js";
import { enVivo } from "./camara.js";

// The backdrop goes round three times in a full turn.
const PIXELES_POR_GRADO = (3 * 256) / 360;
const A_TIRO = 14;
const GIROS = { ArrowLeft: -10, KeyA: -10, ArrowRight: 10, KeyD: 10 };
const GRADO = Math.PI / 180;

const diferencia = (uno, otro) => ciclo(uno - otro + 180, 360) - 180;

/** Where the rear camera points. `alpha` alone jumps about when the phone is upright. */
function rumboDe({ alpha, beta, gamma }) {
  const [a, b, g] = [alpha, beta, gamma].map((angulo) => angulo * GRADO);
  const este = -Math.cos(a) * Math.sin(g) - Math.sin(a) * Math.sin(b) * Math.cos(g);
  const norte = -Math.sin(a) * Math.sin(g) + Math.cos(a) * Math.sin(b) * Math.cos(g);
  // Lying flat, it points at the floor, and the top edge gives the heading instead.
  return Math.hypot(este, norte) < 0.3 ? -alpha : Math.atan2(este, norte) / GRADO;
}

export class Busqueda {
  nombre = "busqueda";
  escala = escalaDeFondo;
  #rumbo = 0;
  #vista = 0; // It follows `#rumbo` smoothly.
  #activa = false;

  constructor(visita) {
    this.visita = visita;
    const { encuentros } = visita.etapa;
    this.blancos = visita.enPie.map((datos) => ({
      datos,
      angulo: (360 * (encuentros.indexOf(datos) + 1)) / (encuentros.length + 1),
    }));
    this.#orientar();
  }

  /** Resolves to the enemy that the player challenges. */
  async explorar(senal) {
    this.#activa = true;
    this.#orientar();
    try {
      return await esperar(senal, (resolver, mientras) => {
        const retar = () => this.#aTiro && resolver(this.#aTiro.datos);
        $("retar").addEventListener("click", retar, mientras);
        addEventListener("keydown", (evento) => {
          if (!teclaDeJuego(evento)) return;
          if (evento.code in GIROS) this.#girar(GIROS[evento.code]);
          else if (evento.key === "Enter" && !evento.repeat && !evento.target.closest(".barra")) retar();
        }, mientras);
        this.#seguirGestos(mientras);
      });
    } finally {
      this.#activa = false;
      this.#orientar();
    }
  }

  #seguirGestos(mientras) {
    let dedo = null;
    let brujula = null;
    // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
    $("lienzo").addEventListener("touchstart", (evento) => evento.preventDefault(), { ...mientras, passive: false });
    $("lienzo").addEventListener("pointerdown", (evento) => {
      [dedo] = puntoDe(evento);
      $("lienzo").setPointerCapture(evento.pointerId);
    }, mientras);
    $("lienzo").addEventListener("pointermove", (evento) => {
      if (dedo === null || !evento.buttons) return;
      const [x] = puntoDe(evento);
      this.#girar((dedo - x) / PIXELES_POR_GRADO);
      dedo = x;
    }, mientras);
    addEventListener("deviceorientation", (evento) => {
      if (evento.alpha === null) return;
      const rumbo = rumboDe(evento);
      this.#girar(diferencia(rumbo, brujula ?? rumbo));
      brujula = rumbo;
    }, mientras);
  }

  #girar(grados) {
    this.#rumbo += grados;
    this.#orientar();
  }

  get #aTiro() {
    return this.blancos.find(({ angulo }) => Math.abs(diferencia(angulo, this.#rumbo)) <= A_TIRO);
  }

  #orientar() {
    const blanco = this.#aTiro?.datos;
    const meta = this.blancos.find(({ datos }) => datos === this.visita.rival);
    const lado = diferencia(meta.angulo, this.#rumbo) < 0 ? "◀ Un tictac a tu izquierda" : "Un tictac a tu derecha ▶";
    const pista = blanco && !blanco.opcional ? blanco.descripcion || "¡Ahí está!" : lado;
    if ($("brujula").textContent !== pista) $("brujula").textContent = pista;
    $("brujula").hidden = !this.#activa;
    $("retar").hidden = !blanco || !this.#activa;
    if (blanco) $("retar").textContent = `Retar: ${blanco.nombre}${blanco.opcional ? " (opcional)" : ""}`;
  }

  get enReposo() {
    return Math.abs(this.#rumbo - this.#vista) < 0.2;
  }

  avanzar(ms) {
    this.#vista += (this.#rumbo - this.#vista) * (enCalma() ? 1 : Math.min(1, ms / 70));
  }

  pintar(pincel, cuadro) {
    const { ancho, alto, ahora } = cuadro;
    const corrido = Math.round(this.#vista * PIXELES_POR_GRADO);
    const suelo = Math.round(Math.min(alto - 34, alto / 2 + 44));
    if (!enVivo()) pintarFondo(pincel, this.visita.epoca.fondo, cuadro, { corrido, suelo });
    pintarAmbiente(pincel, this.visita.epoca.ambiente, cuadro, [corrido, 0]);
    for (const { datos, angulo } of this.blancos) {
      const x = ancho / 2 + diferencia(angulo, this.#vista) * PIXELES_POR_GRADO;
      ovalo(pincel, x, suelo, 14, 3, SOMBRA);
      plantar(pincel, datos.hoja.guardia, x, suelo - 4 + (enCalma() ? 0 : 2 * Math.sin(ahora / 400)), true);
    }
    this.#pintarMira(pincel, ancho >> 1, suelo - 32);
    this.#pintarRadar(pincel, ancho - 19, 42);
  }

  #pintarMira(pincel, x, y) {
    const radio = this.#aTiro ? 33 : 37;
    for (const [color, bajada] of [["#1b1226", 1], [this.#aTiro ? "#ffc53d" : "#ffffff", 0]]) {
      pincel.fillStyle = color;
      for (const [dx, dy] of [[-1, -1], [1, -1], [-1, 1], [1, 1]]) {
        pincel.fillRect(x + dx * radio, y + dy * radio + bajada, -dx * 9, -dy * 2);
        pincel.fillRect(x + dx * radio, y + dy * radio + bajada, -dx * 2, -dy * 9);
      }
    }
  }

  #pintarRadar(pincel, x, y) {
    ovalo(pincel, x, y, 15, 15, "#fff7e6");
    ovalo(pincel, x, y, 14, 14, "#1c1838");
    pincel.fillStyle = "#443d73";
    for (let fila = 1; fila < 13; fila++) pincel.fillRect(x - (fila >> 1), y - fila, (fila >> 1) * 2, 1);
    for (const { datos, angulo } of this.blancos) {
      const giro = (angulo - this.#vista) * GRADO;
      const [px, py] = [x + 11 * Math.sin(giro), y - 11 * Math.cos(giro)];
      if (datos.opcional) ovalo(pincel, px, py, 2, 2, "#7fd4f5");
      else plantar(pincel, ICONOS.engranaje, px, py + 7);
    }
  }
}
