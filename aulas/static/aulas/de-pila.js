// A tournament's projector with first names. They come over the teacher's session, never a socket.

import { ESCRITOS } from "../batallas/nombres.js";
import { sondear } from "../nucleo/sondeo.js";

const PAUSA = 1000;
const PLAZO = 5000;
const direccion = document.querySelector("[data-nombres]")?.getAttribute("data-nombres") ?? "";
/** @type {Record<string, string>} */
let puestos = {};

/** While this page's node is down, the names stay as they were. */
async function leer() {
  const respuesta = await fetch(direccion, { signal: AbortSignal.timeout(PLAZO) }).catch(
    () => null,
  );
  if (respuesta?.redirected || respuesta?.status === 404) location.replace(location.pathname);
  else if (respuesta?.ok) poner(await respuesta.json().catch(() => puestos));
}

/** @param {Record<string, string>} nombres By user name. */
function poner(nombres) {
  for (const usuario of Object.keys(puestos)) ESCRITOS.usuarios.delete(usuario);
  for (const [usuario, nombre] of Object.entries(nombres)) ESCRITOS.usuarios.set(usuario, nombre);
  puestos = nombres;
}

await leer();
sondear(leer, { pausa: PAUSA });
await import("../torneos/proyector/principal.js");
