// The variant that the player has chosen for their next battle.

import { rotulo } from "../batallas/nombres.js";
import { crear } from "../nucleo/dom.js";
import { PAGINA, recordado, recordar } from "./pagina.js";

let elegida =
  PAGINA.variantes.find(({ nombre }) => nombre === recordado("variante")) ?? PAGINA.variantes[0];

export function varianteElegida() {
  return elegida;
}

/** @param {() => void} [alElegir] */
export function selectorDeVariante(alElegir) {
  const descripcion = crear("p", { class: "tenue" }, elegida.descripcion);
  const grupo = `variante-${alElegir ? "principal" : "secundaria"}`;
  const opciones = PAGINA.variantes.map((variante) => {
    const { nombre } = variante;
    const onchange = () => {
      elegida = variante;
      recordar("variante", nombre);
      descripcion.textContent = variante.descripcion;
      alElegir?.();
    };
    const casilla = crear("input", {
      type: "radio",
      name: grupo,
      checked: variante === elegida,
      "data-clave": nombre,
      onchange,
    });
    return crear("label", {}, casilla, crear("span", {}, rotulo(nombre)));
  });
  return crear(
    "fieldset",
    { class: "variantes" },
    crear("legend", {}, "Reglas"),
    crear("div", { class: "segmentos" }, ...opciones),
    descripcion,
  );
}
