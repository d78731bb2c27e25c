// Chip-tune effects, synthesised on the spot.

import { $, recordado, recordar } from "./pagina.js";

// The wave, the seconds that each note lasts, and the notes in hertz.
const EFECTOS = {
  charla: ["square", 0.03, [660, 880]],
  reto: ["square", 0.06, [392, 523, 392, 523, 784]],
  golpe: ["sawtooth", 0.04, [220, 147, 98]],
  eficaz: ["sawtooth", 0.04, [587, 330, 440, 165, 98]],
  defensa: ["triangle", 0.07, [392, 587, 784]],
  anuncio: ["square", 0.11, [233, 220, 233, 220]],
  victoria: ["square", 0.12, [523, 659, 784, 1047, 784, 1047]],
  derrota: ["triangle", 0.22, [392, 349, 311, 196]],
};
const VOLUMEN = 0.04;
const boton = $("sonido");
let callado = Boolean(recordado("silencio"));
let audio = null;

export function sonar(nombre) {
  // Browsers refuse sound until the player has touched the page.
  if (callado || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const [type, duracion, notas] = EFECTOS[nombre];
  const [inicio, fin] = [audio.currentTime, audio.currentTime + duracion * notas.length];
  const onda = new OscillatorNode(audio, { type });
  const salida = new GainNode(audio, { gain: VOLUMEN });
  notas.forEach((nota, puesto) => onda.frequency.setValueAtTime(nota, inicio + puesto * duracion));
  salida.gain.setTargetAtTime(0, fin - duracion / 2, duracion / 4);
  onda.connect(salida).connect(audio.destination);
  onda.start();
  onda.stop(fin);
}

boton.setAttribute("aria-pressed", !callado);
boton.addEventListener("click", () => {
  callado = !callado;
  recordar("silencio", callado);
  boton.setAttribute("aria-pressed", !callado);
  sonar("charla");
});
