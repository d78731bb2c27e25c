// One battle of a run: the replay, beside what the bot saw, printed and answered on each turn.

import { jugador } from "../batallas/nombres.js";
import { dialogo } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { textoDeFalta } from "./prueba.js";
import { reproducir } from "./repeticion.js";
import { arbol } from "./vista.js";

/**
 * @import { Falta } from "./prueba.js"
 *
 * @typedef {{turno: number, vista: object | null, impreso: string, respuesta: string | null}} Decision
 */

/**
 * @param {number} numero
 * @param {{cronica: any, decisiones: Decision[], falta: Falta | null}} batalla
 */
export function verBatalla(numero, { cronica, decisiones, falta }) {
  const [visor, panel] = [crear("div"), crear("section", { class: "decision", tabindex: 0 })];
  const caja = dialogo(`Batalla ${numero}`, crear("div", { class: "repaso" }, visor, panel));
  const [fin, abiertos] = [new AbortController(), new Set()];
  caja.classList.add("ancha");
  caja.addEventListener("close", () => fin.abort());
  let mostrado = 0;

  /** @param {number} turno */
  function contarTurno(turno) {
    const suya = decisiones.find((decision) => decision.turno === turno);
    const alCargar = turno === 1 && decisiones.find((decision) => decision.turno === 0);
    const fallo = falta && Math.max(1, falta.turno) === turno && falta;
    const acabo = turno === cronica.turnos.length && !fallo;
    return [
      crear("h2", {}, acabo ? "Fin" : `Turno ${turno}`),
      fallo && crear("p", { class: "aviso error" }, textoDeFalta(fallo)),
      fallo && crear("p", {}, "Un bot que falla pierde la batalla, como si se rindiera."),
      ...apartado("Imprimió al cargarse", alCargar && crear("pre", {}, alCargar.impreso)),
      !suya && !fallo && crear("p", {}, acabo ? "Ya no hay nada que decidir." : "Decide el rival."),
      ...apartado("Respondió", suya?.respuesta && crear("pre", {}, `"${suya.respuesta}"`)),
      ...apartado("Imprimió", suya?.impreso && crear("pre", {}, suya.impreso)),
      ...apartado("Vio", suya?.vista && arbol(suya.vista, abiertos)),
    ].filter(Boolean);
  }

  const reproductor = reproducir(visor, cronica, {
    senal: fin.signal,
    nombrar: (nombre) => (nombre === "tu_bot" ? "Tu bot" : jugador(`bot:${nombre}`)),
    // At rest it is the decision about the position on show, and in motion the one being played.
    alCambiar({ posicion, actuando }) {
      const turno = actuando ? posicion : posicion + 1;
      if (turno !== mostrado) panel.replaceChildren(...contarTurno(turno));
      mostrado = turno;
    },
  });
  if (falta) {
    reproductor.irAlFinal();
    reproductor.arena.pintarDesenlace(false); // It would cover the position that the bot failed on.
  }
}

/**
 * @param {string} titulo
 * @param {unknown} contenido
 */
function apartado(titulo, contenido) {
  return contenido ? [crear("h3", {}, titulo), contenido] : [];
}
