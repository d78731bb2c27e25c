// Requests to the editor's own routes, with Django's session and CSRF token.

import { ErrorDeApi } from "../../nucleo/peticion.js";

const RAIZ = "/laberintos/editor/api/";
const SIN_RESPUESTA = { error: "sin_conexion", mensaje: "No hay conexión con el servidor." };
const SIN_SESION = { error: "sin_permiso", mensaje: "Tu sesión caducó." };

export function direccionDeLaberinto(clave) {
  return `${RAIZ}laberintos/${encodeURIComponent(clave)}`;
}

export async function enviar(method, ruta, cuerpo) {
  return (await llamar(method, ruta, cuerpo)).datos;
}

/** Saves the file only once all of it has come: a plain link would fail in silence. */
export async function descargar(clave) {
  const { texto, headers } = await llamar("GET", direccionDeLaberinto(clave));
  const download = decodeURIComponent(headers.get("Content-Disposition").match(/[^"']+(?="?$)/)[0]);
  const href = URL.createObjectURL(new Blob([texto], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return download;
}

async function llamar(method, ruta, cuerpo) {
  const esArchivo = cuerpo instanceof FormData;
  // Read each time: signing in again in another window changes it.
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" };
  const respuesta = await fetch(ruta.startsWith("/") ? ruta : RAIZ + ruta, {
    method,
    headers: esArchivo ? headers : { ...headers, "Content-Type": "application/json" },
    body: esArchivo ? cuerpo : JSON.stringify(cuerpo),
    signal: AbortSignal.timeout(esArchivo ? 120000 : 30000),
  }).catch(() => null);
  const leida = await respuesta?.text().then((texto) => ({ texto, datos: JSON.parse(texto) })).catch(() => null);
  if (respuesta?.ok && leida) return { ...leida, headers: respuesta.headers };
  if (leida?.datos.mensaje) throw new ErrorDeApi(leida.datos, respuesta.status);
  throw respuesta?.status === 403 ? new ErrorDeApi(SIN_SESION, 403) : new ErrorDeApi(SIN_RESPUESTA, 0);
}

/** Asks for a file, and calls back with it ready to send. */
export function elegirArchivo(accept, alElegir) {
  const selector = Object.assign(document.createElement("input"), { type: "file", accept });
  selector.addEventListener("change", () => {
    const cuerpo = new FormData();
    cuerpo.append("archivo", selector.files[0]);
    alElegir(cuerpo);
  });
  selector.click();
}
