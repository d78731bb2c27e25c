// A trainer's Pokémon, with filters. It asks for one page at a time, as the player scrolls.

import { contar, rotulo } from "../batallas/nombres.js";
import { boton, decirError, selector } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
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

export class Explorador {
  #filtros = { texto: "", tipo: "", rareza: "", orden: "fuerza" };
  /** @type {Map<number, HTMLElement>} */
  #cartas = new Map();
  /** @type {number[] | null} */
  #marcados = null;
  #consultas = 0;
  #cuenta = crear("p", { class: "tenue", role: "status" });
  #lista = crear("div", { class: "cartas" });
  #mas = boton("Ver más", () => this.#cargar(), "discreto");
  #total = 0;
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
      ([{ isIntersecting }]) => isIntersecting && this.#cargar().catch(decirError),
      { rootMargin: "300px" },
    );
    alAsomar.observe(this.#mas);
  }

  /** Shows the first page. */
  async empezar() {
    await this.#cargar(true);
    return this;
  }

  /** @param {number} id */
  quitar(id) {
    const quitada = this.#cartas.get(id);
    /** @type {HTMLElement | null | undefined} */ (
      quitada?.nextElementSibling ?? quitada?.previousElementSibling
    )?.focus();
    quitada?.remove();
    if (this.#cartas.delete(id)) this.#total -= 1;
    this.#contar();
  }

  /** @param {number[]} ids Those that are picked, in order. */
  marcar(ids) {
    this.#marcados = ids;
    for (const [id, suya] of this.#cartas) {
      suya.setAttribute("aria-pressed", `${ids.includes(id)}`);
      suya.dataset.puesto = `${ids.indexOf(id) + 1}`;
    }
  }

  async #cargar(deCero = false) {
    const consulta = deCero ? ++this.#consultas : this.#consultas;
    // By how many are on show, so that none is skipped after one is released.
    const pagina = deCero ? 1 : Math.floor(this.#cartas.size / POR_PAGINA) + 1;
    const { texto, ...filtros } = this.#filtros;
    const { pokemon, total } = await orden("inventario", texto ? [texto] : [], {
      ...filtros,
      de: this.#de,
      pagina,
    });
    if (consulta !== this.#consultas) return;
    if (deCero) {
      this.#cartas.clear();
      this.#lista.replaceChildren();
    }
    for (const uno of pokemon.filter(({ id }) => !this.#cartas.has(id))) {
      this.#cartas.set(
        uno.id,
        this.#lista.appendChild(carta(uno, { alPulsar: () => this.#alElegir(uno) })),
      );
    }
    this.#total = total;
    if (this.#marcados) this.marcar(this.#marcados);
    this.#contar();
  }

  #contar() {
    this.#cuenta.textContent = this.#total
      ? contar(this.#total, "Pokémon", "Pokémon")
      : "Ningún Pokémon cumple esos filtros.";
    this.#mas.hidden = this.#cartas.size >= this.#total;
  }

  #crearFiltros() {
    /** @param {"texto" | "tipo" | "rareza" | "orden"} filtro */
    const poner = (filtro) => (/** @type {string} */ valor) => {
      this.#filtros[filtro] = valor;
      this.#cargar(true).catch(decirError);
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
