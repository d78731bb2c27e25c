// Keeps the lesson's page current, without losing what the teacher has marked or is reading.

import { ponerFechasLocales } from "../nucleo/dom.js";
import { sondear } from "../nucleo/sondeo.js";

const PAUSA = 1000;
const PLAZO = 10000;
const direccion = document.querySelector("[data-en-vivo]")?.getAttribute("data-en-vivo") ?? "";
const sinConexion = /** @type {HTMLElement} */ (document.getElementById("sin-conexion"));

/**
 * Changes `actual` into `nuevo`, replacing as little as it can. Two elements with the same tag and
 * attributes are the same one, so a ticked box, the focus and a scrolled chat stay.
 * @param {Node} actual
 * @param {Node} nuevo
 */
function igualar(actual, nuevo) {
  if (actual.isEqualNode(nuevo)) return;
  const hijos = [...actual.childNodes];
  const nuevos = [...nuevo.childNodes];
  if (hijos.length === nuevos.length && actual.cloneNode().isEqualNode(nuevo.cloneNode())) {
    for (const [puesto, hijo] of hijos.entries()) igualar(hijo, nuevos[puesto] ?? hijo);
  } else {
    actual.parentNode?.replaceChild(nuevo, actual);
  }
}

function casillas() {
  return [...document.querySelectorAll("input")].filter(({ name }) => name === "alumnos");
}

/** @param {string} html */
function pintar(html) {
  const recibido = new DOMParser().parseFromString(html, "text/html");
  ponerFechasLocales(recibido);
  const marcados = new Set(casillas().flatMap(({ checked, value }) => (checked ? [value] : [])));
  for (const parte of recibido.querySelectorAll("[data-vivo]")) {
    const actual = document.getElementById(parte.id);
    if (actual) igualar(actual, parte);
  }
  for (const casilla of casillas()) casilla.checked = marcados.has(casilla.value);
}

async function refrescar() {
  try {
    const respuesta = await fetch(direccion, { signal: AbortSignal.timeout(PLAZO) });
    // Signed out, or no longer this group's teacher: the real names must not stay on show.
    if (respuesta.redirected || respuesta.status === 404) location.reload();
    else if (respuesta.ok) pintar(await respuesta.text());
    sinConexion.hidden = respuesta.ok;
  } catch {
    sinConexion.hidden = false;
  }
}

sondear(refrescar, { pausa: PAUSA });
