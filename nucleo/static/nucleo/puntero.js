// Keeps a page that changes by itself from moving a button from under the pointer.

import { ignorarToques } from "./controles.js";
import { crear } from "./dom.js";
import { efecto, MANDOS } from "./igualar.js";

const PARA_VERLO = 700;
const ESCUDO = 5000;
/** Null with no mouse over the page. @type {{x: number, y: number} | null} */
let puntero = null;

for (const suceso of /** @type {const} */ (["pointerover", "pointermove"])) {
  addEventListener(suceso, ({ pointerType, clientX: x, clientY: y }) => {
    puntero = pointerType === "touch" ? null : { x, y };
  });
}
document.documentElement.addEventListener("pointerleave", () => {
  puntero = null;
});

/**
 * Runs `cambiar`, and scrolls so that what was under the pointer still is.
 * @param {HTMLElement} raiz
 * @param {() => void} cambiar
 */
export function sinMover(raiz, cambiar) {
  const antes = aLaVista(raiz);
  const senalado = puntero && document.elementFromPoint(puntero.x, puntero.y);
  const mando = senalado?.closest(MANDOS);
  const ancla = mando ?? senalado;
  const sitio = ancla?.getBoundingClientRect();
  cambiar();
  if (!puntero || !sitio) {
    // A finger gives no warning of where it is going.
    if ([...aLaVista(raiz)].some(([uno, donde]) => (antes.get(uno) ?? donde) !== donde))
      ignorarToques(PARA_VERLO);
    return;
  }
  if (ancla?.isConnected && raiz.contains(ancla)) sujetar(raiz, ancla, sitio.top);
  const ahora = document.elementFromPoint(puntero.x, puntero.y)?.closest(MANDOS);
  if (mando && ahora && efecto(ahora) !== efecto(mando)) escudar(sitio);
}

/** @param {HTMLElement} raiz */
function aLaVista(raiz) {
  const sitios = [...raiz.querySelectorAll(MANDOS)].map((mando) => {
    const { left, top } = mando.getBoundingClientRect();
    return /** @type {const} */ ([mando, top > 0 && top < innerHeight ? `${left} ${top}` : ""]);
  });
  return new Map(sitios);
}

/**
 * Where the page has no room left to scroll, a margin above or below it makes some.
 * @param {HTMLElement} raiz
 * @param {Element} ancla
 * @param {number} altura
 */
function sujetar(raiz, ancla, altura) {
  const desvio = () => Math.round(ancla.getBoundingClientRect().top - altura);
  const margen = () => Number.parseFloat(raiz.style.marginTop) || 0;
  if (!desvio()) return;
  raiz.style.marginTop = `${Math.max(0, margen() - Math.max(0, desvio()))}px`;
  const alto = scrollY + innerHeight + Math.max(0, desvio());
  document.body.style.minHeight = `${Math.ceil(alto)}px`;
  scrollBy({ top: desvio(), behavior: "instant" });
  if (desvio() < 0) raiz.style.marginTop = `${margen() - desvio()}px`;
}

/**
 * The button is gone, and another took its place: a click there does nothing for a while.
 * @param {DOMRect} sitio
 */
function escudar({ left, top, width, height }) {
  const escudo = crear("div", { onpointerleave: () => escudo.remove() });
  const medidas = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  escudo.style.cssText = `position: fixed; z-index: 9; ${medidas}`;
  document.body.append(escudo);
  setTimeout(() => escudo.remove(), ESCUDO);
}
