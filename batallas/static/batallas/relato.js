// The written chronicle. It stops where the viewer is, so it gives nothing away.

import { crear } from "../nucleo/dom.js";
import { desenlace, pasos } from "./guion.js";
import { tipo } from "./piezas.js";

export function tituloDeTurno(numero) {
  return numero ? `Turno ${numero}` : "Inicio";
}

function linea({ suceso, texto }) {
  const marca = suceso.tipo ? tipo(suceso.tipo) : crear("i", { "aria-hidden": "true" });
  return crear("p", { class: "suceso", "data-suceso": suceso.suceso }, marca, crear("span", {}, texto));
}

export class Relato {
  #escritos = 0; // Entries that are whole. One more may follow: the turn being acted out, or the end.

  constructor(lista, cronica) {
    this.lista = lista;
    this.cronica = cronica;
  }

  mostrar({ posicion, actuando, terminada }) {
    const enteros = actuando ? posicion : posicion + 1;
    this.#escritos = Math.min(this.#escritos, enteros);
    while (this.lista.children.length > this.#escritos) this.lista.lastChild.remove();
    for (; this.#escritos < enteros; this.#escritos++) {
      this.#abrir(tituloDeTurno(this.#escritos), ...pasos(this.cronica, this.#escritos).map(linea));
    }
    if (actuando) this.#abrir(tituloDeTurno(posicion));
    if (terminada) {
      const { titulo, detalle } = desenlace(this.cronica);
      this.#abrir("Final", crear("p", {}, crear("b", {}, titulo), ` ${detalle}`));
    }
    this.#bajar();
  }

  anotar(paso) {
    this.lista.lastChild.append(linea(paso));
    this.#bajar();
  }

  #abrir(titulo, ...lineas) {
    this.lista.append(crear("li", {}, crear("h3", {}, titulo), ...lineas));
  }

  #bajar() {
    this.lista.scrollTop = this.lista.scrollHeight;
  }
}
