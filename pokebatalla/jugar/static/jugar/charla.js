// The talk with whoever shares the player's room or battle. The server keeps it, so it follows
// them from one to the other, and through a reload.

import { jugador } from "../batallas/nombres.js";
import { boton, formulario } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { almacen, juego } from "./estado.js";
import { botonesDeModeracion } from "./moderacion.js";
import { alEvento, orden, usuario } from "./servidor.js";
import { enSilencio } from "./situacion.js";

const FRASES = ["¡Suerte!", "¡Uf!", "¡Bien jugado!"];

/** @param {import("mensajes").LineaDeCharla} linea */
function parrafo({ id, de, texto }) {
  return crear(
    "p",
    { class: de === usuario() && "propia", "data-id": id },
    crear("b", {}, jugador(de)),
    " ",
    crear("bdi", {}, texto),
  );
}

/**
 * @param {string} rival
 * @param {AbortSignal} senal Aborts when the talk leaves the screen.
 * @param {(texto: string) => void} [alOir] Gets the rival's line, when it is the last and is new.
 * @returns {HTMLElement}
 */
export function crearCharla(rival, senal, alOir) {
  const lineas = crear("div", {
    class: "lineas",
    role: "log",
    tabindex: 0,
    "aria-label": "Mensajes",
  });
  const leer = async () => {
    const { mensajes } = await orden("charla");
    if (senal.aborted) return;
    // Only new lines are added, since a screen reader announces each one that is.
    const nuevos = mensajes.filter(({ id }) => !lineas.querySelector(`[data-id="${id}"]`));
    lineas.append(...nuevos.map(parrafo));
    for (const vieja of [...lineas.children]) {
      if (!mensajes.some(({ id }) => `${id}` === vieja.dataset.id)) vieja.remove();
    }
    const ultimo = nuevos.at(-1);
    if (!ultimo) return;
    lineas.scrollTop = lineas.scrollHeight;
    if (ultimo.id <= juego.ultimaLinea) return;
    almacen.poner({ ultimaLinea: ultimo.id });
    if (ultimo.de !== usuario()) alOir?.(ultimo.texto);
  };
  const decir = async (/** @type {string} */ texto) => {
    await orden("decir", [texto]);
    await leer();
  };
  const campo = crear("input", {
    name: "texto",
    value: juego.borrador.para === rival && juego.borrador.texto,
    required: true,
    maxlength: 300,
    autocomplete: "off",
    "aria-label": "Mensaje",
    placeholder: "Escribe algo",
  });
  const guardarBorrador = () => almacen.poner({ borrador: { para: rival, texto: campo.value } });
  const enviar = async (/** @type {Record<string, string>} */ { texto }) => {
    await decir(texto);
    if (campo.value === texto) campo.value = "";
    guardarBorrador();
  };
  campo.addEventListener("input", guardarBorrador);
  for (const evento of ["mensaje", "sesion", "bloqueo"]) {
    alEvento(evento, () => enSilencio(leer), senal);
  }
  enSilencio(leer);
  return crear(
    "section",
    { class: "charla", "aria-label": "Charla" },
    lineas,
    crear(
      "div",
      { class: "frases" },
      ...FRASES.map((frase) => boton(frase, () => decir(frase), "chico discreto")),
    ),
    formulario(
      "fila",
      enviar,
      campo,
      crear("button", { class: "boton", type: "submit" }, "Enviar"),
    ),
    crear("div", { class: "fila" }, ...botonesDeModeracion(rival)),
  );
}
