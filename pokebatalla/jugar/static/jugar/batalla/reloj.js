// The turn's clock. The server keeps the time; this counts down from what it last said.

import { icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";

const APURO = 5;

export class Reloj {
  #cifra = crear("b");
  #limite = 0;
  #total = 1;
  #ultimo = -1;
  #pulso = 0;
  #alContar;
  raiz = crear(
    "div",
    { class: "reloj", role: "timer", "aria-label": "Segundos para elegir" },
    icono("reloj"),
    this.#cifra,
  );
  barra = crear("div", { class: "mecha" });

  /** @param {(segundos: number) => void} alContar Called once for each second. */
  constructor(alContar) {
    this.#alContar = alContar;
  }

  /**
   * @param {number} segundos
   * @param {number} [total]
   */
  poner(segundos, total = this.#total) {
    // Not `performance.now`, which stands still while a phone sleeps.
    this.#limite = Date.now() + 1000 * segundos;
    this.#total = Math.max(total, segundos);
    this.#ultimo = -1;
    this.parar();
    this.#pulso = setInterval(() => this.#contar(), 200);
    this.#contar();
  }

  parar() {
    clearInterval(this.#pulso);
  }

  #contar() {
    const segundos = Math.max(0, Math.ceil((this.#limite - Date.now()) / 1000));
    if (segundos === this.#ultimo) return;
    this.#ultimo = segundos;
    this.#cifra.textContent = `${segundos}`;
    this.barra.style.scale = `${segundos / this.#total} 1`;
    for (const parte of [this.raiz, this.barra]) parte.classList.toggle("apuro", segundos <= APURO);
    this.#alContar(segundos);
  }
}
