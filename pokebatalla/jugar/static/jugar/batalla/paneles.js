// What a battle keeps one tap away: the teams, the chronicle, the talk and the menu.
// A wide screen has the chronicle and the talk beside the arena.

import { hojaDeEquipo } from "../../batallas/equipos.js";
import { esBot, jugador } from "../../batallas/nombres.js";
import {
  boton,
  cerrarDialogos,
  confirmar,
  dialogo,
  icono,
  reemplazar,
} from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { crearCharla } from "../charla.js";
import { almacen, juego } from "../estado.js";
import { PAGINA } from "../pagina.js";
import { tablaDeTipos } from "../pantallas/tipos.js";

/**
 * @import { Vista } from "mensajes"
 * @import { Relato } from "./relato.js"
 *
 * @typedef {object} Acciones
 * @property {string} teclas
 * @property {() => void} pasar
 * @property {() => Promise<void>} [rendirse] Only a live battle has it, and a chat.
 * @property {(texto: string) => void} alOir Gets each line of the rival's.
 */

/** @param {Vista} vista */
async function mostrarTipos({ rival, variante }) {
  const tactica = PAGINA.variantes.some(({ nombre, tactica }) => nombre === variante && tactica);
  const partes = await tablaDeTipos(rival.activo?.tipos[0] ?? "normal", tactica);
  cerrarDialogos();
  dialogo("Tipos", ...partes);
}

/** @param {() => Promise<void>} rendirse */
async function confirmarRendicion(rendirse) {
  if (await confirmar("¿Rendirte?", "La batalla contará como una derrota.", "Rendirme"))
    await rendirse();
}

export class Paneles {
  #vista;
  #relato;
  #deCharla;
  #charla;
  #equipos = crear("div", { class: "pila" });
  #vigencia = new AbortController();

  /**
   * @param {() => Vista} vista
   * @param {Relato} relato
   * @param {Acciones} acciones
   */
  constructor(vista, relato, acciones) {
    const rival = vista().rival.usuario;
    this.#vista = vista;
    this.#relato = relato;
    const oir = (/** @type {string} */ texto) => {
      acciones.alOir(texto);
      this.#marcarSinLeer();
    };
    const conCharla = acciones.rendirse && !esBot(rival);
    const charla = conCharla ? crearCharla(rival, this.#vigencia.signal, oir) : null;
    this.#charla = charla;
    this.lateral = crear("aside", { "aria-label": "Crónica y charla" });
    this.#recoger();
    this.#deCharla = boton(
      icono("charla"),
      () => charla && this.#sacar("Charla", charla),
      "discreto redondo si-estrecha",
      {
        "aria-label": "Charla",
        hidden: !charla,
      },
    );
    this.botones = [
      boton("Equipos", () => this.#mostrarEquipos(), "discreto chico"),
      this.#deCharla,
      boton(icono("mas"), () => this.#mostrarMenu(vista(), acciones), "discreto redondo", {
        "aria-label": "Menú",
      }),
    ];
  }

  cerrar() {
    this.#vigencia.abort();
  }

  /** Brings the sheet of teams up to this turn, if it is open. */
  pintarEquipos() {
    if (!this.#equipos.isConnected) return;
    const { propio, rival, prestados = [] } = this.#vista();
    reemplazar(
      this.#equipos,
      hojaDeEquipo(`El de ${jugador(rival.usuario)}`, rival.equipo ?? [rival.activo]),
      hojaDeEquipo("El tuyo", propio.equipo),
      hojaDeEquipo("Los seis prestados", prestados),
    );
  }

  #mostrarEquipos() {
    dialogo("Equipos", this.#equipos);
    this.pintarEquipos();
  }

  #marcarSinLeer() {
    if (this.#charla?.closest("dialog")) return;
    this.#deCharla.classList.add("sin-leer");
    this.#deCharla.ariaLabel = "Charla, con mensajes nuevos";
  }

  /**
   * @param {Vista} vista
   * @param {Acciones} acciones
   */
  #mostrarMenu(vista, { teclas, pasar, rendirse }) {
    const yCerrar = (/** @type {() => void} */ accion) => () => {
      cerrarDialogos();
      accion();
    };
    const casilla = crear("input", {
      type: "checkbox",
      checked: juego.animaciones,
      onchange: () => almacen.poner({ animaciones: !juego.animaciones }),
    });
    dialogo(
      "Menú",
      boton(
        "Leer la crónica",
        yCerrar(() => this.#sacar("Crónica", this.#relato.raiz)),
        "si-estrecha",
      ),
      boton("Tabla de tipos", () => mostrarTipos(vista)),
      vista.acciones.includes("pasar") && boton("Pasar este turno", yCerrar(pasar)),
      crear("label", { class: "fila" }, casilla, "Animaciones"),
      crear(
        "p",
        { class: "tenue si-teclado" },
        `Teclas: ${teclas[0]}–${teclas[3]} atacan, ${teclas[4]} y ${teclas[5]} cambian, Esc salta la animación.`,
      ),
      rendirse && boton("Rendirse", () => confirmarRendicion(rendirse), "peligro"),
    );
  }

  /**
   * @param {string} titulo
   * @param {HTMLElement} panel
   */
  #sacar(titulo, panel) {
    this.#deCharla.classList.remove("sin-leer");
    this.#deCharla.ariaLabel = "Charla";
    dialogo(titulo, panel).addEventListener(
      "close",
      () => this.lateral.isConnected && this.#recoger(),
    );
    for (const lista of [panel, ...panel.children]) lista.scrollTop = lista.scrollHeight;
  }

  #recoger() {
    this.lateral.replaceChildren(crear("h2", {}, "Crónica"), this.#relato.raiz, this.#charla ?? "");
    this.#relato.bajar();
  }
}
