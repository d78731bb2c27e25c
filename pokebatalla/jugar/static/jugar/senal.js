// Tells the player when the connection is not well, and what they can do about it.

import { boton, icono, reemplazar } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { adoptarSesion, cuenta, refrescar, tokenDeSesion } from "../nucleo/sesion.js";
import { almacen, juego } from "./estado.js";
import { elemento } from "./pagina.js";
import { alEvento, conexion } from "./servidor.js";

// Most changes of node take less than this, and are not worth a word.
const CORTESIA = 700;
const FRACASOS_HASTA_AVISAR = 3;
const ENTRE_SONDEOS = 3000;
// `localStorage` belongs to one port, but a cookie goes to all of a host's.
const RELEVO = "pokebatalla_relevo";
const SEGUNDOS_DE_RELEVO = 30;

/** @param {Partial<typeof juego.senal>} cambios */
function anotar(cambios) {
  almacen.poner({ senal: { ...juego.senal, ...cambios } });
}

/** Whether the node that served this page would serve it again. */
async function respondeElOrigen() {
  const respuesta = await fetch("/salud", {
    cache: "no-store",
    signal: AbortSignal.timeout(1500),
  }).catch(() => null);
  return Boolean(respuesta?.ok);
}

/**
 * @param {string} valor
 * @param {number} segundos
 */
function dejarRelevo(valor, segundos) {
  const segura = location.protocol === "https:" ? "; secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: there is no `cookieStore` on plain http.
  document.cookie = `${RELEVO}=${valor}; path=${location.pathname}; max-age=${segundos}; samesite=strict${segura}`;
}

/** Takes over the sign-in of a page of this server whose node is down. */
export function tomarRelevo() {
  const valor = document.cookie.split("; ").find((par) => par.startsWith(`${RELEVO}=`));
  const datos = new URLSearchParams(valor?.slice(RELEVO.length + 1));
  const [token, usuario] = [datos.get("token"), datos.get("usuario")];
  // What this port had stored may be an earlier player's.
  if (!token || !usuario || token === tokenDeSesion()) return;
  adoptarSesion({ token, usuario, monedas: 0 });
  refrescar();
}

/** @returns {Promise<import("../nucleo/controles.js").Hijo[]>} */
async function diagnostico() {
  if (!conexion.abierta) return [];
  if (conexion.conectada) {
    if (conexion.nodo === location.origin || (await respondeElOrigen())) return [];
    dejarRelevo(
      `${new URLSearchParams({ token: tokenDeSesion(), usuario: cuenta()?.usuario })}`,
      SEGUNDOS_DE_RELEVO,
    );
    if (juego.senal.descartada) return [];
    const otra = crear(
      "a",
      { href: conexion.nodo + location.pathname },
      new URL(conexion.nodo).host,
    );
    const descartar = () => {
      anotar({ descartada: true });
      pintar([]);
    };
    return [
      crear("p", {}, "Sigues en otro nodo. No recargues: si hace falta, abre ", otra),
      boton(icono("cerrar"), descartar, "discreto redondo", { "aria-label": "Entendido" }),
    ];
  }
  if (conexion.fracasos < FRACASOS_HASTA_AVISAR) return [crear("p", {}, "Reconectando…")];
  if (juego.senal.conectoAlgunaVez || !(await respondeElOrigen())) {
    return [
      crear(
        "p",
        {},
        "Sin conexión. Revisa tu red y no recargues: el juego volverá solo, y lo jugado está guardado.",
      ),
    ];
  }
  const consejo =
    location.protocol === "https:"
      ? "El navegador no deja conectar con el juego. En un iPhone o un iPad pasa si el servidor firma su propio certificado: entra por la dirección de los alumnos, que empieza por http://, o usa otro aparato."
      : "La página carga, pero algo en esta red bloquea la conexión del juego (WebSocket). Avisa a quien administra el servidor.";
  return [crear("p", {}, consejo)];
}

/** @param {import("../nucleo/controles.js").Hijo[]} hijos */
function pintar(hijos) {
  reemplazar(elemento("senal"), ...hijos);
}

async function revisar() {
  const { plazo } = juego.senal;
  const hijos = await diagnostico();
  if (plazo !== juego.senal.plazo) return;
  pintar(hijos);
  const vaMal = conexion.abierta && !(conexion.conectada && conexion.nodo === location.origin);
  anotar({ plazo: vaMal ? setTimeout(revisar, ENTRE_SONDEOS) : 0 });
}

alEvento("conexion", () => {
  const { conectada, fracasos } = conexion;
  if (conectada) anotar({ conectoAlgunaVez: true });
  if (conectada === juego.senal.conectada && fracasos !== FRACASOS_HASTA_AVISAR) return;
  if (conectada) pintar([]);
  clearTimeout(juego.senal.plazo);
  anotar({ conectada, descartada: false, plazo: setTimeout(revisar, conectada ? 0 : CORTESIA) });
});
alEvento("salida", () => {
  dejarRelevo("", 0);
  clearTimeout(juego.senal.plazo);
  pintar([]);
});
