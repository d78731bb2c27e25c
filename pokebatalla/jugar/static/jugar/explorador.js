// A trainer's Pokémon, with filters. It asks for one page at a time, as the player scrolls.

import { contar, rotulo } from "../batallas/nombres.js";
import { boton, decirError, selector } from "../nucleo/controles.js";
import { avisar, crear } from "../nucleo/dom.js";
import { carta } from "./cartas.js";
import { PAGINA } from "./pagina.js";
import { orden } from "./servidor.js";

/** @import { DatosDePokemon } from "mensajes" */

const POR_PAGINA = 20;
const PAUSA_AL_ESCRIBIR = 200;
/** @type {[string, string][]} */
const ORDENES = [
  ["fuerza", "Fuerza"],
  ["nivel", "Nivel"],
  ["reciente", "Recientes"],
  ["rareza", "Rareza"],
  ["especie", "Nombre"],
];

/**
 * A Pokémon that was picked earlier, as it is now. Null if it has left its trainer, or evolved.
 * @param {DatosDePokemon} elegido
 * @param {string} [de] Whose it is, if not the player's.
 */
export async function releer({ id, especie }, de) {
  const { pokemon } = await orden("inventario", [especie], { de });
  const hallado = pokemon.find((uno) => uno.id === id);
  if (!hallado) avisar(`${rotulo(especie)} ya no está. Elige otro.`);
  return hallado ?? null;
}

export class Explorador {
  #filtros = { texto: "", tipo: "", rareza: "", orden: "fuerza" };
  /** @type {Map<number, {firma: string, hecha: HTMLElement}>} */
  #cartas = new Map();
  /** @type {number[] | null} */
  #marcados = null;
  #consultas = 0;
  #cuenta = crear("p", { class: "tenue", role: "status" });
  #lista = crear("div", { class: "cartas", tabindex: -1 });
  #mas = boton("Ver más", () => this.#cargarMas(), "discreto");
  #alElegir;
  #de;

  /**
   * @param {(pokemon: DatosDePokemon) => unknown} alElegir
   * @param {string} [de] Whose they are, if not the player's.
   */
  constructor(alElegir, de) {
    this.#alElegir = alElegir;
    this.#de = de;
    this.raiz = crear(
      "section",
      { class: "explorador" },
      this.#crearFiltros(),
      this.#cuenta,
      this.#lista,
      this.#mas,
    );
    this.#mas.hidden = true;
    const alAsomar = new IntersectionObserver(
      ([{ isIntersecting }]) => isIntersecting && this.#cargarMas().catch(decirError),
      { rootMargin: "300px" },
    );
    alAsomar.observe(this.#mas);
  }

  /** Shows the first page. */
  async empezar() {
    await this.#cargar(1, 1);
    return this;
  }

  /** Asks again for the pages on show. */
  async refrescar() {
    await this.#cargar(1, Math.max(1, Math.ceil(this.#cartas.size / POR_PAGINA)));
  }

  /** @param {number[]} ids Those that are picked, in order. */
  marcar(ids) {
    this.#marcados = ids;
    for (const [id, { hecha: suya }] of this.#cartas) {
      suya.setAttribute("aria-pressed", `${ids.includes(id)}`);
      suya.dataset.puesto = `${ids.indexOf(id) + 1}`;
    }
  }

  async #cargarMas() {
    const siguiente = Math.floor(this.#cartas.size / POR_PAGINA) + 1;
    await this.#cargar(siguiente, siguiente);
  }

  /**
   * @param {number} desde A page. From the first, the cards replace those on show.
   * @param {number} hasta
   */
  async #cargar(desde, hasta) {
    const consulta = desde === 1 ? ++this.#consultas : this.#consultas;
    const { texto, ...filtros } = this.#filtros;
    const cartas = new Map(desde === 1 ? [] : this.#cartas);
    let total = Infinity;
    for (let pagina = desde; pagina <= hasta && cartas.size < total; pagina += 1) {
      const opciones = { ...filtros, de: this.#de, pagina };
      const respuesta = await orden("inventario", texto ? [texto] : [], opciones);
      if (consulta !== this.#consultas) return;
      total = respuesta.total;
      for (const uno of respuesta.pokemon) cartas.set(uno.id, this.#cartaDe(uno));
    }
    this.#cartas = cartas;
    const nuevas = [...cartas.values()].map(({ hecha }) => hecha);
    const puestas = [...this.#lista.children];
    // Cards that stay are not moved, so that a tap in progress is not lost.
    if (puestas.every((puesta, n) => puesta === nuevas[n]))
      this.#lista.append(...nuevas.slice(puestas.length));
    else {
      const enfocada = puestas.find((puesta) => puesta === document.activeElement);
      this.#lista.replaceChildren(...nuevas);
      if (enfocada) (enfocada.isConnected ? enfocada : this.#lista).focus({ preventScroll: true });
    }
    if (this.#marcados) this.marcar(this.#marcados);
    this.#cuenta.textContent = total
      ? contar(total, "Pokémon", "Pokémon")
      : "Ningún Pokémon cumple esos filtros.";
    this.#mas.hidden = cartas.size >= total;
  }

  /** @param {DatosDePokemon} pokemon Its card is made again only if it has changed. */
  #cartaDe(pokemon) {
    const firma = JSON.stringify([pokemon, rotulo(pokemon.especie)]);
    const puesta = this.#cartas.get(pokemon.id);
    if (puesta?.firma === firma) return puesta;
    return { firma, hecha: carta(pokemon, { alPulsar: () => this.#alElegir(pokemon) }) };
  }

  #crearFiltros() {
    /** @param {"texto" | "tipo" | "rareza" | "orden"} filtro */
    const poner = (filtro) => (/** @type {string} */ valor) => {
      this.#filtros[filtro] = valor;
      this.#cargar(1, 1).catch(decirError);
    };
    /** @type {(todos: string, nombres: string[]) => [string, string][]} */
    const opciones = (todos, nombres) => [
      ["", todos],
      ...nombres.map((n) => /** @type {[string, string]} */ ([n, rotulo(n)])),
    ];
    const buscador = crear("input", {
      type: "search",
      placeholder: "Buscar por nombre",
      "aria-label": "Buscar por nombre",
      maxlength: 40,
    });
    let pausa = 0;
    buscador.addEventListener("input", () => {
      clearTimeout(pausa);
      pausa = setTimeout(
        () => poner("texto")(buscador.value.replaceAll("=", " ").trim()),
        PAUSA_AL_ESCRIBIR,
      );
    });
    return crear(
      "div",
      { class: "filtros", role: "search" },
      buscador,
      selector("Tipo", opciones("Todos", PAGINA.tipos), "", poner("tipo")),
      selector("Rareza", opciones("Todas", PAGINA.rarezas), "", poner("rareza")),
      selector("Orden", ORDENES, this.#filtros.orden, poner("orden")),
    );
  }
}
