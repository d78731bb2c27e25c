// The one canvas. It has a pixel per pixel of art, and the browser enlarges it, so phones keep up.

import { $ } from "./pagina.js";

// After a longer stall the world loses time, rather than let two walkers pass through each other.
const PASO_MAXIMO = 120;
// While only the weather moves, fewer frames spare a phone's battery.
const PAUSA_EN_REPOSO = 60;
const lienzo = $("lienzo");
const pincel = lienzo.getContext("2d");
let escena = null;
let escala = 1;
let fotograma = 0;
let anterior = 0;
let pintado = 0;

function ajustar() {
  const { clientWidth: ancho, clientHeight: alto } = $("escenario");
  if (!escena || !ancho || !alto) return;
  // A whole number of the screen's own pixels, or some of the art's would come out wider.
  const densidad = devicePixelRatio;
  escala = Math.max(1, escena.escala(ancho * densidad, alto * densidad)) / densidad;
  lienzo.width = Math.ceil(ancho / escala);
  lienzo.height = Math.ceil(alto / escala);
  lienzo.style.width = `${lienzo.width * escala}px`;
  lienzo.style.height = `${lienzo.height * escala}px`;
  pintar();
}

function pintar() {
  pincel.imageSmoothingEnabled = false;
  pincel.clearRect(0, 0, lienzo.width, lienzo.height);
  escena.pintar(pincel, { ancho: lienzo.width, alto: lienzo.height, ahora: performance.now() });
}

function latir(ahora) {
  fotograma = requestAnimationFrame(latir);
  escena.avanzar?.(Math.max(0, Math.min(ahora - anterior, PASO_MAXIMO)));
  anterior = ahora;
  if (escena.enReposo && ahora - pintado < PAUSA_EN_REPOSO) return;
  pintado = ahora;
  pintar();
}

/** A scene has `nombre`, `escala(ancho, alto)`, `pintar(pincel, cuadro)` and maybe `avanzar(ms)` and `enReposo`. */
export function mostrar(nueva) {
  escena = nueva;
  cancelAnimationFrame(fotograma);
  $("menu").hidden = $("al-inicio").hidden = Boolean(escena);
  $("juego").hidden = $("a-etapas").hidden = !escena;
  $("juego").dataset.escena = escena?.nombre ?? "";
  for (const pieza of document.querySelectorAll("[data-en]")) {
    pieza.hidden = !pieza.dataset.en.split(" ").includes(escena?.nombre);
  }
  if (!escena) return;
  ajustar();
  fotograma = requestAnimationFrame(latir);
}

/** Where a pointer is, in the art's pixels. */
export function puntoDe({ clientX, clientY }) {
  const { left, top } = lienzo.getBoundingClientRect();
  return [(clientX - left) / escala, (clientY - top) / escala];
}

new ResizeObserver(ajustar).observe($("escenario"));
