// A view as a tree to open, with each field's meaning and the Python that reaches it.

import { crear } from "../nucleo/dom.js";
import { conCodigo, PAGINA } from "./pagina.js";

const CAMPOS = new Map(Object.entries(PAGINA.campos));
const ORDEN = [...CAMPOS.keys()];

/** @typedef {(string | number)[]} Camino */

/**
 * @param {object} vista
 * @param {Set<string>} [abiertos] Pass the same set with the next view, to have the same parts open.
 */
export function arbol(vista, abiertos = new Set()) {
  return crear("div", { class: "arbol" }, ramas(vista, [], abiertos));
}

/**
 * @param {object} valor
 * @param {Camino} camino
 * @param {Set<string>} abiertos
 * @returns {HTMLElement}
 */
function ramas(valor, camino, abiertos) {
  const puesto = (/** @type {string} */ campo) => ORDEN.indexOf(campo) + 1 || ORDEN.length + 1;
  const hijos = Array.isArray(valor)
    ? [...valor.entries()]
    : Object.entries(valor).sort(([a], [b]) => puesto(a) - puesto(b));
  return crear("ul", {}, ...hijos.map(([clave, hijo]) => rama(hijo, [...camino, clave], abiertos)));
}

/**
 * @param {any} valor
 * @param {Camino} camino
 * @param {Set<string>} abiertos
 */
function rama(valor, camino, abiertos) {
  const python = `vista${camino.map((paso) => `[${JSON.stringify(paso)}]`).join("")}`;
  const [padre, campo] = [camino.at(-2), camino.at(-1)];
  const conNombres = camino[0] !== "tabla" && padre !== "etapas";
  const sentido =
    (conNombres || camino.length === 1) &&
    (CAMPOS.get(`${padre}.${campo}`) ?? CAMPOS.get(`${campo}`));
  const cabeza = [
    crear("code", {}, python),
    " ",
    crear("samp", {}, resumen(valor)),
    sentido && crear("small", {}, ...conCodigo(sentido)),
  ];
  if (valor === null || typeof valor !== "object" || !Object.keys(valor).length) {
    return crear("li", {}, ...cabeza);
  }
  const caja = crear("details", { open: abiertos.has(python) }, crear("summary", {}, ...cabeza));
  // A view has thousands of leaves, so a branch is drawn when it is first opened.
  const llenar = () => caja.children.length > 1 || caja.append(ramas(valor, camino, abiertos));
  if (caja.open) llenar();
  caja.addEventListener("toggle", () => {
    abiertos[caja.open ? "add" : "delete"](python);
    llenar();
  });
  return crear("li", {}, caja);
}

/** @param {any} valor As Python would write it, or else what it holds. */
function resumen(valor) {
  if (valor === null) return "None";
  if (typeof valor === "boolean") return valor ? "True" : "False";
  if (typeof valor !== "object") return JSON.stringify(valor);
  if (Array.isArray(valor)) return valor.length ? `lista de ${valor.length}` : "[]";
  const nombre = valor.especie ?? valor.nombre ?? valor.suceso;
  return nombre ? `diccionario de ${nombre}` : "diccionario";
}
