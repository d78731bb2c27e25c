// Opening a pack: it shakes, bursts, and its cards turn over one by one, the rarest last.

import { contar, rotulo } from "../../batallas/nombres.js";
import {
  ajustado,
  boton,
  enlace,
  icono,
  ignorarToques,
  reemplazar,
} from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { carta, mostrarFicha } from "../cartas.js";
import { almacen, juego } from "../estado.js";
import { ir, pantalla } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { orden } from "../servidor.js";
import { actualizar } from "../situacion.js";

/** @param {string} tipo */
export function dibujoDeSobre(tipo) {
  return crear(
    "div",
    { class: "sobre", "data-sobre": tipo, "aria-hidden": "true" },
    icono("rayo"),
    ajustado(rotulo(tipo)),
  );
}

/** @param {number} [id] The newest, if left out. */
export async function abrirSobre(id) {
  const primero = juego.pokemon === 0;
  const abierto = await orden("abrir_sobre", id ? [id] : []);
  almacen.poner({ sobre: { ...abierto, primero }, porEstrenar: true });
  await actualizar();
  ir("sobre");
}

/** @param {boolean} primero Whether the pack gave the player their first Pokémon. */
function salidas(primero) {
  if (juego.sala) return [enlace("Volver a la sala", "sala", "boton primario grande")];
  if (primero) {
    const practicar = () => orden("practicar", [PAGINA.dificultades[0]]);
    return [
      boton("¡A combatir!", practicar, "primario grande"),
      enlace("Ahora no", "", "boton discreto"),
    ];
  }
  return [
    juego.sobres
      ? boton("Abrir otro", () => abrirSobre(), "primario")
      : enlace("Volver a la tienda", "tienda", "boton primario"),
    enlace("Armar un equipo", "equipo"),
  ];
}

/**
 * A tap or a key ends the show, and does nothing else.
 * @param {HTMLElement} escena
 * @param {AbortSignal} senal
 */
function dejarSaltar(escena, senal) {
  const terminada = new AbortController();
  const terminar = () => {
    escena.classList.remove("estreno");
    terminada.abort();
  };
  const saltar = (/** @type {Event} */ evento) => {
    if (evento instanceof KeyboardEvent && evento.key === " ") evento.preventDefault();
    ignorarToques(450);
    terminar();
  };
  escena.addEventListener("click", saltar, { signal: terminada.signal });
  addEventListener("keydown", saltar, { signal: terminada.signal });
  escena.querySelector("footer")?.addEventListener("animationend", terminar);
  senal.addEventListener("abort", terminar);
}

pantalla("sobre", {
  titulo: "Tu sobre",
  pestana: "tienda",
  volver: "tienda",
  pintar({ senal, alCambiar }) {
    const { sobre: ultimo, porEstrenar } = juego;
    if (!ultimo) {
      ir("tienda", { sustituir: true });
      return [];
    }
    const valor = (/** @type {{rareza: string}} */ { rareza }) => PAGINA.rarezas.indexOf(rareza);
    const pokemon = [...ultimo.pokemon].sort((a, b) => valor(a) - valor(b));
    const cartas = pokemon.map((uno, n) =>
      crear(
        "li",
        { style: `--n: ${n}`, "data-rareza": uno.rareza },
        carta(uno, {
          sello: uno.nuevo && "¡Nuevo!",
          alPulsar: () => mostrarFicha(uno),
        }),
      ),
    );
    const nuevos = pokemon.filter(({ nuevo }) => nuevo).length;
    const resumen = nuevos
      ? `¡${contar(nuevos, "especie nueva", "especies nuevas")}!`
      : "Todos repetidos: cámbialos o libéralos.";
    const estreno = porEstrenar && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    almacen.poner({ porEstrenar: false });
    const botones = crear("p", { class: "fila" });
    const pintarBotones = () => reemplazar(botones, ...salidas(ultimo.primero));
    alCambiar(pintarBotones);
    pintarBotones();
    const escena = crear(
      "section",
      {
        class: `apertura ${estreno ? "estreno" : ""}`,
        style: `--cartas: ${cartas.length}`,
        "data-clave": ultimo.id_sobre,
      },
      dibujoDeSobre(ultimo.tipo),
      crear("ul", {}, ...cartas),
      crear("footer", {}, crear("h2", {}, resumen), botones),
    );
    if (estreno) dejarSaltar(escena, senal);
    return [escena];
  },
});
