// One corner of the arena: the scoreboard, the fighter, its statuses and its bench.

import { crear } from "../nucleo/dom.js";
import { marcaDeCondicion, marcasDeEstado } from "./efectos.js";
import { insignia, tipo } from "./piezas.js";

/** @import { LadoPublico, PokemonPublico } from "mensajes" */

const TAMANO_DE_EQUIPO = 3;

/** @param {PokemonPublico} pokemon */
export function gravedad({ salud_actual: salud, salud_maxima: maxima }) {
  if (salud === 0) return "caido";
  return salud > maxima / 2 ? "" : salud > maxima / 5 ? "herido" : "grave";
}

/** @param {PokemonPublico} pokemon */
export function barraDeSalud(pokemon) {
  const style = `--salud: ${(100 * pokemon.salud_actual) / pokemon.salud_maxima}%`;
  return crear("span", { class: "barrita", style, "data-gravedad": gravedad(pokemon) });
}

export class Marcador {
  #entrenador = crear("b");
  #especie = crear("p", { class: "cartel", "data-especie": true });
  #nivel = crear("p", { "data-nivel": true });
  #barra = crear("div", {
    class: "salud",
    role: "meter",
    "aria-label": "Salud",
    "aria-valuemin": 0,
  });
  #tipos = crear("p", { class: "tipos" });
  #salud = crear("p", { "data-salud": true, "aria-hidden": "true" });
  #enPie = crear("span", { class: "equipo", role: "img" });
  #estados = crear("p", { class: "estados" });
  #banca = crear("ul", { class: "banca", "aria-label": "Banquillo" });
  #firma = "";
  #rotulo;
  luchador = crear("div", { class: "luchador" });

  /**
   * @param {string} nombre The trainer's.
   * @param {(nombre: string) => string} rotulo
   */
  constructor(nombre, rotulo) {
    this.#rotulo = rotulo;
    this.#entrenador.textContent = nombre;
    const cabeza = crear("p", { class: "entrenador" }, this.#entrenador, this.#enPie);
    const partes = [this.#especie, this.#nivel, this.#barra, this.#tipos, this.#salud];
    this.raiz = crear(
      "div",
      { class: "lado", role: "group", "aria-label": nombre },
      crear("div", { class: "marcador" }, cabeza, ...partes),
      crear("div", { class: "peana" }, this.luchador, this.#estados, this.#banca),
    );
  }

  /** @param {LadoPublico & {tamano?: number}} lado A problem's team may have fewer than three. */
  pintar(lado) {
    const { activo, restantes, tamano = TAMANO_DE_EQUIPO } = lado;
    const fichas = Array.from({ length: tamano }, (_, n) =>
      crear("i", { class: n < restantes && "en-pie" }),
    );
    this.#enPie.replaceChildren(...fichas);
    this.#enPie.setAttribute("aria-label", `${restantes} de ${tamano} en pie`);
    this.#estados.replaceChildren(...(activo ? marcasDeEstado(activo) : []));
    this.#pintarBanca(lado, tamano);
    this.#pintarLuchador(activo);
    this.#barra.hidden = !activo;
    this.raiz.dataset.estado = activo ? gravedad(activo) : "";
    this.#nivel.textContent = activo?.nivel ? `Nv. ${activo.nivel}` : "";
    this.#salud.textContent = activo ? `${activo.salud_actual}/${activo.salud_maxima}` : "";
    if (!activo) return;
    const { salud_actual: salud, salud_maxima: maxima } = activo;
    this.#barra.style.setProperty("--salud", `${(100 * salud) / maxima}%`);
    this.#barra.setAttribute("aria-valuenow", salud);
    this.#barra.setAttribute("aria-valuemax", maxima);
    this.#barra.setAttribute("aria-valuetext", `${salud} de ${maxima}`);
  }

  /** @param {PokemonPublico | null} activo */
  #pintarLuchador(activo) {
    const firma = activo ? `${activo.especie} ${activo.tipos}` : "?";
    if (firma === this.#firma) return;
    this.#firma = firma;
    this.raiz.dataset.tipo = activo?.tipos[0] ?? "fantasma";
    this.luchador.replaceChildren(activo ? insignia(activo) : incognita());
    this.#especie.textContent = activo ? this.#rotulo(activo.especie) : "Eligiendo…";
    this.#tipos.replaceChildren(
      ...(activo?.tipos ?? []).map((nombre) => tipo(nombre, this.#rotulo(nombre))),
    );
    // New bars, so that they do not slide from the last Pokémon's health.
    this.#barra.replaceChildren(crear("i"), crear("i"));
  }

  /**
   * @param {LadoPublico} lado
   * @param {number} tamano
   */
  #pintarBanca({ equipo, puesto }, tamano) {
    this.#banca.hidden = !equipo?.length;
    if (!equipo?.length) return;
    const conocidos = equipo
      .filter((_, n) => n !== puesto)
      .map((pokemon) => {
        const dicho = `${this.#rotulo(pokemon.especie)}, ${pokemon.salud_actual} de ${pokemon.salud_maxima}`;
        const partes = [
          insignia(pokemon),
          crear("span", { class: "solo-lector" }, dicho),
          barraDeSalud(pokemon),
        ];
        return crear(
          "li",
          { title: dicho, "data-estado": gravedad(pokemon) },
          ...partes,
          marcaDeCondicion(pokemon),
        );
      });
    const ocultos = Array.from({ length: tamano - equipo.length }, () =>
      crear("li", {}, incognita(), crear("span", { class: "solo-lector" }, "Aún no salió")),
    );
    this.#banca.replaceChildren(...conocidos, ...ocultos);
  }
}

function incognita() {
  return crear("span", { class: "incognita cartel", "aria-hidden": "true" }, "?");
}
