// Signing in or up: by the form, by a group's link, or by a card's QR code.

import { jugador } from "../batallas/nombres.js";
import { actuar, confirmar } from "../nucleo/controles.js";
import { avisar } from "../nucleo/dom.js";
import { claveUnica, pedir } from "../nucleo/peticion.js";
import {
  abrirSesion,
  adoptarSesion,
  causaDeLaSalida,
  cuenta,
  pintarInscripcion,
  salir,
  senalarCampo,
} from "../nucleo/sesion.js";
import { sondear } from "../nucleo/sondeo.js";
import { rutaActual } from "./navegacion.js";
import { elemento } from "./pagina.js";
import { emitir } from "./servidor.js";

// The `Idempotency-Key` of a card whose reply has not come. With it, scanning again still signs in.
const PENDIENTE = "pokebatalla.tarjeta";
const api = /** @type {(ruta: string, opciones: object) => Promise<any>} */ (pedir);
const forma = /** @type {HTMLFormElement} */ (elemento("forma-de-entrada"));
const fallo = elemento("fallo-de-entrada");
const conCodigo = /** @type {HTMLDetailsElement} */ (forma.querySelector("details"));
const verInscripcion = sondear(() => pintarInscripcion(elemento("entrada")), {
  pausa: 2000,
  si: () => !elemento("entrada").hidden,
});

/** @param {string} nombre */
function campo(nombre) {
  return /** @type {HTMLInputElement} */ (forma.elements.namedItem(nombre));
}

/** A link can ask for the form even of someone who is signed in: the device may be shared. */
export function pideEntrar() {
  return !cuenta() || rutaActual().nombre === "entrar";
}

export function prepararEntrada() {
  const { nombre, argumento, consulta } = rutaActual();
  elemento("invitado").hidden = nombre === "entrar" || !argumento;
  elemento("sin-cambiar").hidden = !cuenta();
  elemento("sin-cambiar").textContent = `Seguir como ${jugador(cuenta()?.usuario ?? "")}`;
  campo("usuario").value ||= cuenta()?.usuario ?? "";
  fallo.textContent = causaDeLaSalida();
  fallo.hidden = !fallo.textContent;
  verInscripcion();
  if (nombre !== "entrar") return;
  const [codigo, tarjeta] = [consulta.get("codigo"), consulta.get("tarjeta")];
  const destino = codigo ? `grupo/${encodeURIComponent(codigo)}` : "";
  elemento("sin-cambiar").setAttribute("href", `#/${destino}`);
  if (codigo) {
    campo("codigo").value = codigo;
    conCodigo.open = true;
  }
  if (tarjeta) {
    // Back no longer leads to it. The browser's own history keeps it, so it signs in only once.
    history.replaceState(null, "", "#/entrar");
    intentar(() => usarTarjeta(tarjeta));
  }
}

/** @param {string} tarjeta */
async function usarTarjeta(tarjeta) {
  const anterior = cuenta()?.usuario;
  const cabeceras = { "Idempotency-Key": clavePendiente() };
  const sesion = await api("tarjeta", { cuerpo: { tarjeta }, cabeceras }).catch((causa) => {
    if (causa.error !== "tarjeta_usada") throw causa;
    if (causa.datos.usuario === anterior) return null;
    forma.reset();
    campo("usuario").value = causa.datos.usuario;
    throw causa;
  });
  olvidarLaPendiente();
  if (!sesion) return;
  if (anterior && anterior !== sesion.usuario) {
    const detalle = `Se cerrará la sesión de ${jugador(anterior)} en este navegador.`;
    if (!(await confirmar(`¿Entrar como ${jugador(sesion.usuario)}?`, detalle, "Entrar"))) return;
    await salir();
  }
  adoptarSesion(sesion);
  avisar(`Hola, ${jugador(sesion.usuario)}.`, "exito");
}

function clavePendiente() {
  try {
    const clave = localStorage.getItem(PENDIENTE) ?? claveUnica();
    localStorage.setItem(PENDIENTE, clave);
    return clave;
  } catch {
    return claveUnica(); // Storage is blocked.
  }
}

function olvidarLaPendiente() {
  try {
    localStorage.removeItem(PENDIENTE);
  } catch {
    // Storage is blocked, so nothing was kept.
  }
}

/** @param {() => Promise<unknown>} entrar */
function intentar(entrar) {
  return actuar(elemento("entrar"), async () => {
    fallo.hidden = true;
    try {
      await entrar();
    } catch (causa) {
      const { error = "", mensaje } = /** @type {{error?: string, mensaje?: string}} */ (causa);
      if (!mensaje) throw causa;
      fallo.textContent = mensaje;
      fallo.hidden = false;
      senalarCampo(forma, error === "tarjeta_usada" ? "clave" : error);
      return;
    }
    olvidarLaPendiente();
    forma.reset();
    if (rutaActual().nombre === "entrar") history.replaceState(null, "", "#/");
    emitir({ evento: "entrada" });
  });
}

forma.addEventListener("submit", (evento) => {
  evento.preventDefault();
  intentar(() => abrirSesion(Object.fromEntries(new FormData(forma))));
});
