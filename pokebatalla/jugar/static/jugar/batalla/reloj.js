// The battle's clocks. The server keeps the time; this counts down from what it last said.

import { icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { enMinutos } from "../../torneos/plan.js";

/** @import { Tiempos } from "mensajes" */

const APURO = 5;
// Of each decision, in a battle with a limit. The rest comes out of the player's bank.
const SEGUNDOS_LIBRES = 4;

export class Reloj {
  #cifra = crear("b");
  /** @type {Tiempos} */
  #tiempos = { segundos: 0 };
  #desde = 0;
  #total = 1;
  #ultimo = Infinity;
  #pulso = 0;
  #alContar;
  #leToca;
  raiz = crear(
    "div",
    { class: "reloj", role: "timer", "aria-label": "Segundos para elegir" },
    icono("reloj"),
    this.#cifra,
  );
  barra = crear("div", { class: "mecha" });
  /** What is left of a battle with a limit, and the bank of whoever is thinking. */
  limite = crear("small", {
    class: "limite",
    role: "timer",
    title: "Lo que queda de la batalla, y de reserva",
  });

  /**
   * @param {(segundos: number) => void} alContar Called once for each second.
   * @param {() => boolean} leToca
   */
  constructor(alContar, leToca) {
    this.#alContar = alContar;
    this.#leToca = leToca;
  }

  /**
   * @param {Tiempos} tiempos
   * @param {number} [total]
   */
  poner(tiempos, total = this.#total) {
    // Not `performance.now`, which stands still while a phone sleeps.
    this.#desde = Date.now();
    this.#tiempos = tiempos;
    this.#total = Math.max(total, tiempos.segundos);
    this.#ultimo = Infinity;
    this.parar();
    this.#pulso = setInterval(() => this.#contar(), 200);
    this.#contar();
  }

  parar() {
    clearInterval(this.#pulso);
  }

  #contar() {
    const { segundos: plazo, reloj, parado } = this.#tiempos;
    const reales = (Date.now() - this.#desde) / 1000;
    const pasados = parado ? 0 : reales;
    if (reloj) {
      const [quien, banco] = this.#leToca() ? ["Tú", reloj.propio] : ["Rival", reloj.rival];
      const gastado = Math.max(0, Math.min(pasados, plazo) - SEGUNDOS_LIBRES);
      const texto = `${enMinutos(reloj.limite - pasados)} · ${quien} ${enMinutos(banco - gastado)}`;
      if (this.limite.textContent !== texto) this.limite.textContent = texto;
    }
    if (Math.ceil(plazo - reales) === this.#ultimo) return;
    this.#ultimo = Math.ceil(plazo - reales);
    const segundos = Math.max(0, Math.ceil(plazo - pasados));
    this.#cifra.textContent = `${segundos}`;
    this.barra.style.scale = `${segundos / this.#total} 1`;
    for (const parte of [this.raiz, this.barra])
      parte.classList.toggle("apuro", !parado && segundos <= APURO);
    this.#alContar(segundos);
  }
}
