// Keeps a tap or a key that was meant for the screen before from answering a dialogue unread.

const CALMA = 450;
const TECLAS = ["Enter", " "];
let ultimaTecla = Number.NEGATIVE_INFINITY;

/**
 * Notes a key that skipped an animation, if it is one that would also press a button.
 * @param {KeyboardEvent} evento
 */
export function anotarSalto(evento) {
  if (!TECLAS.includes(evento.key)) return;
  evento.preventDefault();
  ultimaTecla = evento.timeStamp;
}

/**
 * The buttons answer only once the player has stopped tapping, or pressing the key that skipped.
 * @param {HTMLElement} botones
 * @param {{signal: AbortSignal}} mientras
 */
export function esperarCalma(botones, mientras) {
  const dormidos = { pointerEvents: "none", opacity: 0.5 };
  const espera = botones.animate([dormidos, dormidos], CALMA);
  addEventListener(
    "pointerdown",
    () => {
      if (espera.playState === "running") espera.currentTime = 0;
    },
    mientras,
  );
  addEventListener(
    "keydown",
    (evento) => {
      if (evento.timeStamp - ultimaTecla < CALMA) anotarSalto(evento);
    },
    { ...mientras, capture: true },
  );
}
