// Keeps the list of live battles fresh.

const CADA = 3000;
const PLAZO = 5000;
const seccion = document.getElementById("directo");
let mostrado = null;

async function refrescar() {
  const url = seccion.dataset.fuente + location.search;
  const respuesta = await fetch(url, { signal: AbortSignal.timeout(PLAZO) });
  const html = await respuesta.text();
  if (!respuesta.ok || html === mostrado) return;
  const enfocado = seccion.contains(document.activeElement) && document.activeElement.href;
  // Our own template, which escaped what users wrote.
  seccion.innerHTML = mostrado = html;
  const mismo = [...seccion.querySelectorAll("a")].find(({ href }) => href === enfocado);
  mismo?.focus({ preventScroll: true });
}

async function vigilar() {
  // With the node down the list stays as it was, until it is back.
  if (!document.hidden) await refrescar().catch(() => {});
  setTimeout(vigilar, CADA);
}

setTimeout(vigilar, CADA);
