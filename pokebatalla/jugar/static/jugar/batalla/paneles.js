// What a battle keeps one tap away: the teams, the chronicle, the talk and the menu.
// A wide screen has the chronicle and the talk beside the arena.

import { hojaDeEquipo } from "../../batallas/equipos.js";
import { esBot, jugador } from "../../batallas/nombres.js";
import { boton, cerrarDialogos, confirmar, dialogo, icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { charla, hablarCon } from "../charla.js";
import { PAGINA } from "../pagina.js";
import { tablaDeTipos } from "../pantallas/tipos.js";
import { animaciones } from "./escena.js";

/**
 * @import { VistaEnJuego } from "./relato.js"
 * @import { Relato } from "./relato.js"
 */

/** @param {VistaEnJuego} vista */
function mostrarEquipos({ propio, rival, prestados = [] }) {
  dialogo(
    "Equipos",
    hojaDeEquipo(`El de ${jugador(rival.usuario)}`, rival.equipo ?? [rival.activo]),
    hojaDeEquipo("El tuyo", propio.equipo),
    hojaDeEquipo("Los seis prestados", prestados),
  );
}

/** @param {VistaEnJuego} vista */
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
  #relato;
  #deCharla;
  #conCharla;

  /**
   * @param {() => VistaEnJuego} vista
   * @param {Relato} relato
   * @param {() => void} pasar
   * @param {() => Promise<void>} rendirse
   */
  constructor(vista, relato, pasar, rendirse) {
    const rival = vista().rival.usuario;
    this.#relato = relato;
    this.#conCharla = !esBot(rival);
    if (this.#conCharla) hablarCon(rival);
    this.lateral = crear("aside", { "aria-label": "Crónica y charla" });
    this.#recoger();
    this.#deCharla = boton(
      icono("charla"),
      () => this.#sacar("Charla", charla),
      "discreto redondo si-estrecha",
      {
        "aria-label": "Charla",
        hidden: !this.#conCharla,
      },
    );
    this.botones = [
      boton("Equipos", () => mostrarEquipos(vista()), "discreto chico"),
      this.#deCharla,
      boton(icono("mas"), () => this.#mostrarMenu(vista(), pasar, rendirse), "discreto redondo", {
        "aria-label": "Menú",
      }),
    ];
  }

  marcarSinLeer() {
    if (charla.closest("dialog")) return;
    this.#deCharla.classList.add("sin-leer");
    this.#deCharla.ariaLabel = "Charla, con mensajes nuevos";
  }

  /**
   * @param {VistaEnJuego} vista
   * @param {() => void} pasar
   * @param {() => Promise<void>} rendirse
   */
  #mostrarMenu(vista, pasar, rendirse) {
    const yCerrar = (/** @type {() => void} */ accion) => () => {
      cerrarDialogos();
      accion();
    };
    const casilla = crear("input", {
      type: "checkbox",
      checked: animaciones.activas,
      onchange: () => animaciones.alternar(),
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
        "Teclas: 1 a 4 atacan, 5 y 6 cambian, Esc salta la animación.",
      ),
      boton("Rendirse", () => confirmarRendicion(rendirse), "peligro"),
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
    this.lateral.replaceChildren(
      crear("h2", {}, "Crónica"),
      this.#relato.raiz,
      this.#conCharla ? charla : "",
    );
    this.#relato.bajar();
  }
}
