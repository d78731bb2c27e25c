// Choosing the rules.

import { rotulo } from "../batallas/nombres.js";
import { decirError } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { juego } from "./estado.js";
import { PAGINA } from "./pagina.js";

/** @param {string | null} buscada The default variant, if there is none of that name. */
export function varianteLlamada(buscada) {
  return PAGINA.variantes.find(({ nombre }) => nombre === buscada) ?? PAGINA.variantes[0];
}

/** That of the player's next battle: the search's, while there is one. */
export function varianteElegida() {
  return varianteLlamada(juego.busqueda ?? juego.variante);
}

/**
 * In a form, its value is the field `variante`.
 * @param {string} inicial
 * @param {(nombre: string) => unknown} [alElegir] If it is refused, the choice is undone.
 */
export function selectorDeVariante(inicial, alElegir) {
  const descripcion = crear("p", { class: "tenue" }, varianteLlamada(inicial).descripcion);
  const opciones = PAGINA.variantes.map((variante) => {
    const { nombre } = variante;
    const onchange = async () => {
      try {
        await alElegir?.(nombre);
        descripcion.textContent = variante.descripcion;
      } catch (error) {
        grupo.querySelector("[checked]").checked = true;
        decirError(error);
      }
    };
    const casilla = crear("input", {
      type: "radio",
      name: "variante",
      value: nombre,
      checked: nombre === inicial,
      "data-clave": nombre,
      onchange,
    });
    return crear("label", {}, casilla, crear("span", {}, rotulo(nombre)));
  });
  const grupo = crear(
    "fieldset",
    { class: "variantes" },
    crear("legend", {}, "Reglas"),
    crear("div", { class: "segmentos" }, ...opciones),
    descripcion,
  );
  return grupo;
}
