// The time to the next round, or to the end, counted here between two of the server's readings.

import { crear } from "../nucleo/dom.js";

/** @import { MarchaDeTorneo } from "mensajes" */

const TIC = 200;
let [segundos, desde, corre] = [0, 0, false];

/** @param {MarchaDeTorneo} torneo Just received. */
export function ponerEnHora(torneo) {
  [segundos, desde, corre] = [
    torneo.segundos ?? 0,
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
  const quedan = Math.max(0, Math.ceil(segundos - pasados));
  const texto = `${Math.floor(quedan / 60)}:${String(quedan % 60).padStart(2, "0")}`;
  for (const esfera of document.querySelectorAll(".cuenta-atras")) {
    if (esfera.textContent !== texto) esfera.textContent = texto;
  }
}

setInterval(marcar, TIC);
