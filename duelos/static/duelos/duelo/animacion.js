// How long each animation lasts. It ends by the clock, not by counting frames, so it cannot drag.

import { esperar, tras } from "../espera.js";
import { $, enCalma, teclaDeJuego } from "../pagina.js";
import { anotarSalto } from "../prisa.js";

const DURACIONES = { entrada: 700, ataque: 900, fuerte: 1200, defensa: 600, anuncio: 800, resultado: 1800 };
// With reduced motion nothing moves, and this is the pause to read what happened.
const EN_CALMA = 400;
export const IMPACTO = 0.5;

/** Plays `efecto` on the ring. `alImpactar` runs once: half-way, or when a key or a tap skips it. */
export async function animar(senal, ring, efecto, alImpactar = () => {}) {
  const duracion = enCalma() ? EN_CALMA : DURACIONES[efecto.tipo];
  let pendiente = true;
  const impactar = () => {
    if (pendiente) alImpactar();
    pendiente = false;
  };
  ring.efecto = enCalma() ? null : { ...efecto, inicio: performance.now(), duracion };
  $("juego").dataset.animacion = efecto.tipo;
  try {
    await esperar(senal, (terminar, mientras) => {
      tras(duracion * IMPACTO, impactar, mientras);
      tras(duracion, terminar, mientras);
      // As it bubbles, so the same tap cannot also press a button that this enables.
      $("juego").addEventListener("click", terminar, mientras);
      addEventListener("keydown", (evento) => {
        if (evento.repeat || !teclaDeJuego(evento)) return;
        anotarSalto(evento);
        terminar();
      }, mientras);
    });
    impactar();
  } finally {
    ring.efecto = null;
    delete $("juego").dataset.animacion;
  }
}
