// One request to the HTTP API, repeated safely when the network fails.

const ESPERAS = [300, 1000, 2000, 3000];
const PLAZO = 15000;
const PLAZO_DE_SUBIDA = 120000;
// What a proxy answers while the node behind it is down.
const SIN_NODO = [502, 504];

/** The API's `{error, mensaje}`, with the HTTP status (0 if no answer came) and the whole body. */
export class ErrorDeApi extends Error {
  constructor(datos, estado) {
    super(datos.mensaje);
    Object.assign(this, { error: datos.error, mensaje: datos.mensaje, estado, datos });
  }
}

// `crypto.randomUUID` exists only on https and localhost, and a classroom plays on plain http.
export function claveUnica() {
  const octetos = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(octetos, (octeto) => octeto.toString(16).padStart(2, "0")).join("");
}

async function intentar(url, opciones, plazo) {
  try {
    const respuesta = await fetch(url, { ...opciones, signal: AbortSignal.timeout(plazo) });
    if (SIN_NODO.includes(respuesta.status)) return null;
    return { ok: respuesta.ok, estado: respuesta.status, texto: await respuesta.text() };
  } catch {
    return null;
  }
}

function leer({ ok, estado, texto }) {
  let datos;
  try {
    datos = texto ? JSON.parse(texto) : null;
  } catch {
    ok = false;
  }
  if (ok) return datos;
  const mensaje = `El servidor falló (${estado}). Inténtalo otra vez.`;
  throw new ErrorDeApi(datos?.mensaje ? datos : { error: "error_interno", mensaje }, estado);
}

export async function pedir(ruta, { metodo, cuerpo, token, cabeceras = {} } = {}) {
  if (!AbortSignal.timeout) {
    const mensaje = document.getElementById("navegador-antiguo").textContent;
    throw new ErrorDeApi({ error: "navegador_antiguo", mensaje }, 0);
  }
  const method = metodo ?? (cuerpo === undefined ? "GET" : "POST");
  const esSubida = cuerpo instanceof FormData || cuerpo instanceof Blob;
  const headers = { Accept: "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (method === "POST") headers["Idempotency-Key"] = claveUnica();
  if (cuerpo !== undefined && !esSubida) headers["Content-Type"] = "application/json";
  const opciones = {
    method,
    headers: { ...headers, ...cabeceras },
    body: esSubida ? cuerpo : JSON.stringify(cuerpo),
  };
  const url = ruta.startsWith("/api/") ? ruta : `/api/${ruta.replace(/^\//, "")}`;
  for (const espera of [0, ...ESPERAS]) {
    if (espera) await new Promise((seguir) => setTimeout(seguir, espera));
    const respuesta = await intentar(url, opciones, esSubida ? PLAZO_DE_SUBIDA : PLAZO);
    if (respuesta) return leer(respuesta);
  }
  const mensaje = "No hay conexión con el servidor. Comprueba tu red e inténtalo otra vez.";
  throw new ErrorDeApi({ error: "sin_conexion", mensaje }, 0);
}
