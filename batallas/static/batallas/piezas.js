// The emblems and badges that the templates draw with `{% tipo %}` and `{% insignia %}`.

import { crear } from "../nucleo/dom.js";

const SVG = "http://www.w3.org/2000/svg";

export function tipo(nombre, texto = "") {
  const dibujo = document.createElementNS(SVG, "svg");
  dibujo.setAttribute("aria-hidden", "true");
  dibujo.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#tipo-${nombre}`);
  return crear("span", { class: "tipo", "data-tipo": nombre }, dibujo, texto);
}

export function insignia({ especie, tipos }) {
  return crear("insignia-de-especie", { especie, tipos: tipos.join(" ") });
}
