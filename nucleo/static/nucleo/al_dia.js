// Keeps an open page true: it asks for its own address again, and changes what differs.
//
// It changes each element with `data-vivo` and an id, or the whole of `#contenido` if there is none.
// A view with `si_cambia` answers 204 while its stamp is the one in `data-sello`.

import { crear, ponerFechasLocales } from "./dom.js";
import { igualarHijos } from "./igualar.js";
import { sinMover } from "./puntero.js";
import { sondear } from "./sondeo.js";

const PAUSA = 1000;
const PAUSA_MAXIMA = 15000;
const PLAZO = 10000;
// The pause is at least this many times what the last answer took, so a busy server is asked less.
const CORTESIA = 20;

const contenido = /** @type {HTMLElement} */ (document.getElementById("contenido"));
const sinServidor = crear(
  "p",
  { class: "aviso error", id: "sin-servidor", role: "alert", hidden: true },
  "No hay conexión con el servidor: lo que ves puede estar atrasado. Se sigue intentando.",
);
// A page that has a socket says so in its own words.
if (!document.getElementById("sin-conexion")) document.body.append(sinServidor);
let sello = document.querySelector("[data-sello]")?.getAttribute("data-sello") ?? "";
let tardanza = 0;

/** Empty if nothing has changed, and null if the server did not answer. */
async function pedirLaPagina() {
  const inicio = performance.now();
  tardanza = 0;
  try {
    const signal = AbortSignal.timeout(PLAZO);
    const headers = { Sondeo: sello || "si" };
    const respuesta = await fetch(location.href, { headers, signal, cache: "no-store" });
    // The page is gone, or no longer this reader's to see.
    if (respuesta.redirected || respuesta.status === 404) {
      location.reload();
      return "";
    }
    if (!respuesta.ok) return null;
    const html = await respuesta.text();
    sello = respuesta.headers.get("Sondeo") ?? "";
    tardanza = performance.now() - inicio;
    return html;
  } catch {
    return null;
  }
}

async function refrescar() {
  const html = await pedirLaPagina();
  sinServidor.hidden = html !== null;
  if (!html) return;
  const pagina = new DOMParser().parseFromString(html, "text/html");
  ponerFechasLocales(pagina);
  document.title = pagina.title;
  const partes = [...document.querySelectorAll("[data-vivo]")];
  sinMover(contenido, () => {
    for (const parte of partes.length ? partes : [contenido]) {
      const nueva = pagina.getElementById(parte.id);
      if (nueva) igualarHijos(parte, nueva);
    }
  });
  document.dispatchEvent(new Event("al-dia"));
}

sondear(refrescar, { pausa: () => Math.min(PAUSA_MAXIMA, Math.max(PAUSA, CORTESIA * tardanza)) });
