// Who is playing in this browser: the sign-in dialog, the header's account and `api()`.

import { avisar, crear, ponerFechasLocales } from "./dom.js";
import { ErrorDeApi, pedir } from "./peticion.js";

export { avisar, ErrorDeApi };

const CLAVE = "pokebatalla.sesion";
/** What a page stores under a key that starts so is dropped at a sign-out, or if another signs in. */
export const PRIVADO = "pokebatalla.privado.";
const DUENO = `${PRIVADO}dueno`;
const FORMATO = 1;
const SESION_PERDIDA = ["sin_sesion", "https_requerido"];
const SALIDA_A_MEDIAS =
  "Saliste del juego, pero el servidor no contesta. Si entraste como administrador, esa sesión sigue abierta: ciérrala cuando vuelva la conexión.";
const PRIMERA_VEZ = {
  abierta: "¿Primera vez? Inventa un usuario y una clave, y a jugar.",
  codigo: "¿Primera vez? Usa tu tarjeta, o crea tu cuenta con el código de tu grupo.",
  cerrada: "Aquí no se crean cuentas. Si no tienes una, pídela a tu docente o a quien administra.",
};
const dialogo = document.getElementById("dialogo-de-sesion");
const formulario = dialogo.querySelector("form");
const fallo = dialogo.querySelector("[role=alert]");
const oyentes = new Set();
let sesion = leerGuardada();
let entrando = null;
let despedida = "";

function leerGuardada() {
  try {
    const guardada = JSON.parse(localStorage.getItem(CLAVE));
    return guardada?.formato === FORMATO && guardada.token ? guardada : null;
  } catch {
    return null;
  }
}

function almacenar(nueva, { caducada = false } = {}) {
  try {
    const sigue = nueva?.token && (nueva.token === sesion?.token || nueva.usuario === localStorage.getItem(DUENO));
    const privadas = Object.keys(localStorage).filter((clave) => clave.startsWith(PRIVADO));
    if (!sigue && !caducada) for (const clave of privadas) localStorage.removeItem(clave);
    if (nueva?.token) localStorage.setItem(DUENO, nueva.usuario);
    if (nueva) localStorage.setItem(CLAVE, JSON.stringify({ ...nueva, formato: FORMATO }));
    else localStorage.removeItem(CLAVE);
  } catch {
    // With storage blocked, the session lasts as long as the page.
  }
}

function guardar(nueva) {
  almacenar(nueva);
  adoptar(nueva);
}

/** The server ended the session. Other tabs get the reason from the storage event. */
function caducar({ mensaje }) {
  almacenar({ despedida: mensaje }, { caducada: true });
  almacenar(null, { caducada: true });
  despedir(mensaje);
}

function despedir(mensaje) {
  despedida = mensaje;
  if (document.querySelector("[data-cuenta]")) avisar(mensaje, "error");
  adoptar(null);
}

/** Why the server ended the last session, or "" if it did not. */
export function causaDeLaSalida() {
  return despedida;
}

/** Makes the sign-in form inside `raiz` say who may make an account. */
export async function pintarInscripcion(raiz) {
  const { inscripcion } = await pedir("inscripcion");
  raiz.querySelector("[data-primera-vez]").textContent = PRIMERA_VEZ[inscripcion];
  raiz.querySelector("[type=submit]").textContent = inscripcion === "cerrada" ? "Entrar" : "Entrar o crear cuenta";
}

function adoptar(nueva) {
  if (nueva) despedida = "";
  const esOtro = nueva?.usuario !== sesion?.usuario;
  sesion = nueva;
  pintar();
  if (esOtro) for (const oyente of oyentes) oyente(cuenta());
}

/** `{usuario, monedas}`, or null when nobody is signed in. */
export function cuenta() {
  return sesion && { usuario: sesion.usuario, monedas: sesion.monedas };
}

/** The web token, or "" when nobody is signed in. */
export function tokenDeSesion() {
  return sesion?.token ?? "";
}

/** Signs in with what `POST /api/sesion` answers. */
export function adoptarSesion({ token, usuario, monedas, rotulo = usuario }) {
  guardar({ token, usuario, monedas, rotulo });
}

/** Signs in or up with `{usuario, clave, codigo}`, and says which. `codigo` is optional. */
export async function abrirSesion(campos) {
  const cuerpo = { ...campos, codigo: campos.codigo?.trim() || undefined };
  // A teacher's password must not cross the network in the clear only to be refused.
  if (!isSecureContext) await pedir(`canal?${new URLSearchParams({ usuario: cuerpo.usuario })}`);
  const abierta = await pedir("sesion", { cuerpo });
  dialogo.close();
  adoptarSesion(abierta);
  const creada = `Cuenta nueva creada: ${abierta.rotulo}. Si ya tenías una, sal y revisa el nombre.`;
  avisar(abierta.nueva ? creada : `Hola de nuevo, ${abierta.rotulo}.`, "exito");
}

/** Calls `oyente(cuenta())` after each sign-in and sign-out, in this tab or another. */
export function alCambiar(oyente) {
  oyentes.add(oyente);
}

/** Resolves to the account, asking for it if need be, or to null if the player declines. */
export function entrar() {
  if (sesion) return Promise.resolve(cuenta());
  entrando ??= new Promise((resolver) => {
    Object.assign(fallo, { textContent: despedida, hidden: !despedida });
    pintarInscripcion(dialogo).catch(() => {});
    dialogo.showModal();
    dialogo.addEventListener("close", () => {
      entrando = null;
      formulario.elements.clave.value = "";
      resolver(cuenta());
    }, { once: true });
  });
  return entrando;
}

/** Ends the game's session and the admin's. Resolves to whether the server confirmed it. */
export async function salir() {
  // At once, in case the page is closed before the server answers.
  almacenar(null);
  const cerrada = await pedir("sesion", { metodo: "DELETE", token: sesion?.token }).then(
    () => true,
    (error) => error.estado === 401, // Neither session was alive.
  );
  guardar(null);
  if (!cerrada) avisar(SALIDA_A_MEDIAS, "error");
  return cerrada;
}

/** Reads the coins again. Call it after anything that pays or charges. */
export async function refrescar() {
  const token = sesion?.token;
  if (!token) return;
  try {
    const { usuario, monedas, rotulo } = await pedir("sesion", { token });
    if (sesion?.token === token) guardar({ token, usuario, monedas, rotulo });
  } catch (error) {
    if (SESION_PERDIDA.includes(error.error) && sesion?.token === token) caducar(error);
  }
}

/**
 * `api("laberintos")` is a GET; `api("duelos", {cuerpo})` and `api(ruta, {metodo: "POST"})` are
 * POSTs. With no session, or a dead one, it asks the player to sign in and then goes on, unless
 * the call was made for one account and another has signed in.
 */
export async function api(ruta, opciones = {}) {
  const { token, usuario } = ((await entrar()) && sesion) ?? {};
  if (!token) {
    throw new ErrorDeApi({ error: "sin_sesion", mensaje: "Entra con tu cuenta para jugar." }, 401);
  }
  try {
    return await pedir(ruta, { ...opciones, token });
  } catch (error) {
    if (!SESION_PERDIDA.includes(error.error)) throw error;
    if (sesion?.token === token) caducar(error);
    if ((await entrar())?.usuario !== usuario) throw error;
    return pedir(ruta, { ...opciones, token: sesion.token });
  }
}

/** Puts the cursor in the field of a sign-in form that a refusal is about. */
export function senalarCampo(forma, error = "") {
  const campo = /inscripcion|codigo/.test(error) ? "codigo" : error.startsWith("clave") ? "clave" : "usuario";
  if (campo === "codigo") forma.querySelector("details").open = true;
  forma.elements[campo].select();
}

function botonDeCuenta() {
  if (!sesion) return crear("button", { class: "boton chico primario", onclick: entrar }, "Entrar");
  return crear("button", { class: "boton chico discreto", onclick: salir }, "Salir");
}

function pintar() {
  for (const hueco of document.querySelectorAll("[data-cuenta]")) {
    const firma = JSON.stringify(cuenta());
    if (hueco.dataset.cuenta === firma) continue;
    hueco.dataset.cuenta = firma;
    const teniaElFoco = hueco.contains(document.activeElement);
    hueco.replaceChildren(botonDeCuenta());
    if (sesion) {
      const unidad = crear("span", { class: "solo-lector" }, " monedas");
      hueco.prepend(
        crear("a", { href: `/entrenadores/@${encodeURIComponent(sesion.usuario)}/` }, sesion.rotulo ?? sesion.usuario),
        crear("span", { class: "monedas" }, sesion.monedas.toLocaleString("es"), unidad),
      );
    }
    if (teniaElFoco) hueco.lastChild.focus();
  }
}

formulario.addEventListener("submit", async (evento) => {
  evento.preventDefault();
  const enviar = formulario.querySelector("[type=submit]");
  enviar.disabled = fallo.hidden = true;
  try {
    await abrirSesion(Object.fromEntries(new FormData(formulario)));
  } catch (error) {
    fallo.textContent = error.mensaje;
    fallo.hidden = false;
    senalarCampo(formulario, error.error);
  } finally {
    enviar.disabled = false;
  }
});
dialogo.querySelector("[data-cancelar]").addEventListener("click", () => dialogo.close());
addEventListener("storage", ({ key, newValue }) => {
  const causa = key === CLAVE && JSON.parse(newValue)?.despedida;
  if (causa && sesion) despedir(causa);
  else if (key === CLAVE || key === null) adoptar(leerGuardada());
});
// A page brought back by the Back button missed the storage events meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && adoptar(leerGuardada()));

pintar();
ponerFechasLocales();
refrescar();
