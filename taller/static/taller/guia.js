// The side panel: the levels, and the view to explore.

import { jugador } from "../batallas/nombres.js";
import { reemplazar, selector } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { conCodigo, el, PAGINA, porciento } from "./pagina.js";
import { arbol } from "./vista.js";

/** @import { Nivel } from "./pagina.js" */

const FASES = { accion: "atacar o cambiar", equipo: "elegir a tres", relevo: "sacar a otro" };

/**
 * @param {Nivel} nivel The one on show.
 * @param {number} alcanzado
 * @param {(nivel: Nivel) => void} alElegir
 */
export function pintarNiveles(nivel, alcanzado, alElegir) {
  const pasos = PAGINA.niveles.map((otro) =>
    crear(
      "button",
      {
        class: `boton chico ${otro.numero <= alcanzado ? "superado" : "discreto"}`,
        "aria-pressed": `${otro === nivel}`,
        "aria-label": `Nivel ${otro.numero}${otro.numero <= alcanzado ? ", superado" : ""}`,
        "data-clave": otro.numero,
        onclick: () => alElegir(otro),
      },
      otro.numero <= alcanzado ? `${otro.numero} ✓` : otro.numero,
    ),
  );
  const meta = `Gana el ${porciento(nivel.meta)} al ${jugador(`bot:${nivel.rival}`).toLowerCase()}.`;
  reemplazar(
    el("niveles"),
    crear("div", { class: "pasos", role: "group", "aria-label": "Niveles" }, ...pasos),
    crear("h2", {}, `${nivel.numero}. ${nivel.titulo}`),
    crear("p", { class: "meta" }, crear("b", {}, "Meta: "), meta),
    ...nivel.enunciado.map((parrafo) => crear("p", {}, ...conCodigo(parrafo))),
    crear(
      "details",
      {},
      crear("summary", {}, "Pistas"),
      crear("ul", {}, ...nivel.pistas.map((pista) => crear("li", {}, ...conCodigo(pista)))),
    ),
  );
}

export function montarGuia() {
  const [hueco, abiertos] = [crear("div"), new Set()];
  const mostrar = (/** @type {string} */ fase) =>
    hueco.replaceChildren(arbol(PAGINA.vistas[fase], abiertos));
  /** @type {[string, string][]} */
  const fases = Object.entries(FASES)
    .filter(([fase]) => fase in PAGINA.vistas)
    .map(([fase, que]) => [fase, `"${fase}": ${que}`]);
  el("vista").append(selector("Una vista de verdad, en la fase", fases, "accion", mostrar), hueco);
  mostrar("accion");

  const solapas = [...el("solapas").children];
  for (const elegida of solapas) {
    elegida.addEventListener("click", () => {
      for (const solapa of solapas) {
        solapa.setAttribute("aria-pressed", `${solapa === elegida}`);
        el(solapa.getAttribute("aria-controls") ?? "").hidden = solapa !== elegida;
      }
    });
  }
}
