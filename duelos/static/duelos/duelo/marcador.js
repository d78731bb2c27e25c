// The duel's read-outs: each fighter's card, the clocks, and the numbers that fly off a hit.

import { crear } from "../../nucleo/dom.js";
import { insignia } from "../arte.js";
import { $, REGLAS } from "../pagina.js";

const APURO = 20;

export function ponerFicha(lado, luchador, cadena = "") {
  const elementos = luchador.elementos.map(insignia);
  $(`ficha-${lado}`).replaceChildren(
    crear("strong", {}, luchador.nombre),
    crear("div", { class: "vida", role: "meter", "aria-label": `Vida de ${luchador.nombre}`, "aria-valuemin": 0, "aria-valuemax": luchador.vida_maxima }, crear("i")),
    crear("p", {}, crear("span", { class: "puntos" }), crear("span", { class: "tenue" }, `Nv ${luchador.nivel}${cadena}`)),
    crear("p", { class: "elementos" }, ...(elementos.length ? elementos : ["¿Elemento?"])),
  );
  ponerVida(lado, luchador.vida);
}

export function ponerVida(lado, vida) {
  const ficha = $(`ficha-${lado}`);
  const barra = ficha.querySelector(".vida");
  const maxima = barra.getAttribute("aria-valuemax");
  const parte = vida / maxima;
  barra.setAttribute("aria-valuenow", vida);
  barra.dataset.estado = parte > 0.5 ? "bien" : parte > 0.2 ? "regular" : "mal";
  barra.style.setProperty("--parte", parte);
  ficha.querySelector(".puntos").textContent = `${vida}/${maxima}`;
}

export function soltarCifra(lado, { dano, efectividad }) {
  const clase = efectividad > 1 ? "eficaz" : "";
  $("cifras").replaceChildren(crear("b", { class: `${lado} ${clase}` }, `−${dano}`));
}

/** It only displays. The server's answer sets it right each time. */
export class Reloj {
  #duelo;
  #desde;
  #intervalo = setInterval(() => this.#pintar(), 200);

  constructor(duelo) {
    this.poner(duelo);
  }

  poner(duelo) {
    this.#duelo = duelo;
    this.#desde = performance.now();
    this.#pintar();
  }

  get #pasados() {
    return this.#duelo.estado === "en_curso" ? (performance.now() - this.#desde) / 1000 : 0;
  }

  get segundosDeTurno() {
    return Math.max(0, this.#duelo.segundos_de_turno - this.#pasados);
  }

  parar() {
    clearInterval(this.#intervalo);
  }

  #pintar() {
    const restantes = Math.max(0, Math.ceil(this.#duelo.segundos_restantes - this.#pasados));
    $("reloj").textContent = restantes;
    $("reloj").classList.toggle("apuro", restantes <= APURO);
    $("turno").style.setProperty("--parte", this.segundosDeTurno / REGLAS.segundos_de_turno);
  }
}
