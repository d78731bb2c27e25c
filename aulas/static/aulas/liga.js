// A league on a projector: one replay after another. Pressing a name shows one of that bot.

import { sondear } from "../nucleo/sondeo.js";
import { reproducir } from "../taller/repeticion.js";

const PAUSA = 4000;
const PLAZO = 10000;
const raiz = /** @type {HTMLElement} */ (document.getElementById("repeticion"));
let elegido = "";
let toca = true;
let enPantalla = new AbortController();
let plazo = 0;

async function siguiente() {
  const de = elegido;
  const direccion = `${raiz.dataset.batallas}&de=${encodeURIComponent(de)}`;
  const contada = await fetch(direccion, { signal: AbortSignal.timeout(PLAZO) })
    .then((respuesta) => (respuesta.status === 200 ? respuesta.json() : null))
    .catch(() => null);
  if (de !== elegido) return;
  elegido = "";
  if (!contada) return;
  enPantalla.abort();
  enPantalla = new AbortController();
  const senal = enPantalla.signal;
  toca = false;
  reproducir(raiz, contada, {
    senal,
    nombrar: (usuario) => contada.rotulos_de_jugadores[contada.jugadores.indexOf(usuario)],
    alCambiar({ terminada }) {
      if (senal.aborted) return;
      clearTimeout(plazo);
      if (terminada) plazo = setTimeout(pasar, PAUSA);
    },
  }).alternar();
}

const ahora = sondear(siguiente, { pausa: PAUSA, si: () => toca });

function pasar() {
  toca = true;
  ahora();
}

document.getElementById("puestos")?.addEventListener("click", ({ target }) => {
  const usuario = /** @type {Element} */ (target).closest("button")?.dataset.usuario;
  if (!usuario) return;
  elegido = usuario;
  pasar();
});
ahora();
