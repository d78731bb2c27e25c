// The talk with whoever shares the player's room or battle. It follows them from one to the other.

import { jugador } from "../batallas/nombres.js";
import { boton, formulario, reemplazar } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { botonesDeModeracion } from "./moderacion.js";
import { alEvento, orden, usuario } from "./servidor.js";

const MAXIMO_DE_LINEAS = 100;
const FRASES = ["¡Suerte!", "¡Uf!", "¡Bien jugado!"];

const lineas = crear("div", {
  class: "lineas",
  role: "log",
  tabindex: 0,
  "aria-label": "Mensajes",
});
const moderacion = crear("div", { class: "fila" });
const campo = crear("input", {
  name: "texto",
  required: true,
  maxlength: 300,
  autocomplete: "off",
  "aria-label": "Mensaje",
  placeholder: "Escribe algo",
});
let interlocutor = "";

/** There is one, which moves to where it is shown, so that a half-written line is never lost. */
export const charla = crear(
  "section",
  { class: "charla", "aria-label": "Charla" },
  lineas,
  crear(
    "div",
    { class: "frases" },
    ...FRASES.map((frase) => boton(frase, () => decir(frase), "chico discreto")),
  ),
  formulario("fila", enviar, campo, crear("button", { class: "boton", type: "submit" }, "Enviar")),
  moderacion,
);

/** @param {string} rival */
export function hablarCon(rival) {
  if (rival === interlocutor) return;
  interlocutor = rival;
  lineas.replaceChildren();
  reemplazar(moderacion, ...(rival ? botonesDeModeracion(rival) : []));
}

/** @param {Record<string, string>} campos */
async function enviar({ texto }) {
  await decir(texto);
  if (campo.value === texto) campo.value = "";
}

/** @param {string} texto */
async function decir(texto) {
  anotar(usuario(), (await orden("decir", [texto])).texto);
}

/**
 * @param {string} de
 * @param {string} texto
 */
function anotar(de, texto) {
  lineas.append(
    crear(
      "p",
      { class: de === usuario() && "propia" },
      crear("b", {}, jugador(de)),
      " ",
      crear("bdi", {}, texto),
    ),
  );
  if (lineas.children.length > MAXIMO_DE_LINEAS) lineas.firstChild?.remove();
  lineas.scrollTop = lineas.scrollHeight;
}

alEvento("mensaje", ({ de, texto }) => {
  hablarCon(de);
  anotar(de, texto);
});
alEvento("bloqueo", () => lineas.replaceChildren());
alEvento("salida", () => hablarCon(""));
