// The time left of a round, a break or a continuous tournament, counted between two readings.

import { crear } from "../nucleo/dom.js";
import { enMinutos } from "./plan.js";

/** @import { MarchaDeTorneo } from "mensajes" */

const TIC = 200;
let [segundos, desde, corre] = [0, 0, false];

/** @param {MarchaDeTorneo & {fin_de_ronda?: number | null}} torneo Just received. */
export function ponerEnHora(torneo) {
  [segundos, desde, corre] = [
    torneo.segundos ?? torneo.fin_de_ronda ?? 0,
    performance.now(),
    torneo.estado === "en_curso",
  ];
}

/** Every one on the page shows the same time. Call `marcar` once it is placed. */
export function reloj() {
  return crear("span", { class: "cuenta-atras", role: "timer" });
}

export function marcar() {
  const pasados = corre ? (performance.now() - desde) / 1000 : 0;
  const texto = enMinutos(segundos - pasados);
  for (const esfera of document.querySelectorAll(".cuenta-atras")) {
    if (esfera.textContent !== texto) esfera.textContent = texto;
  }
}

setInterval(marcar, TIC);
