// The projector's page. It asks any node for the tournament once a second, and draws what changed.

import "../../batallas/insignia.js";
import { jugador } from "../../batallas/nombres.js";
import { aprenderNombres } from "../../batallas/rotulos.js";
import { Conexion } from "../../nucleo/conexion.js";
import { boton, reemplazar } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { pedir } from "../../nucleo/peticion.js";
import { alCambiar, tokenDeSesion } from "../../nucleo/sesion.js";
import { sondear } from "../../nucleo/sondeo.js";
import { botonesDeDireccion } from "../direccion.js";
import { marcar, ponerEnHora, reloj } from "../reloj.js";
import {
  admiteJugadores,
  cerrado,
  comoVa,
  condiciones,
  enfrentados,
  nombreDeRonda,
  podio,
} from "../textos.js";
import { apuntados, clasificacion, tanda } from "./clasificacion.js";
import { Escena, porInteres } from "./escena.js";
import { llaves } from "./llaves.js";

/** @import { DatosDeTorneo } from "mensajes" */

const ENTRE_LECTURAS = 1000;
// A closed one can still be corrected or renamed.
const ENTRE_LECTURAS_AL_FINAL = 5000;
const POR_VUELTA = 8000;
const BATALLAS_A_LA_VISTA = 4;

const el = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const api = /** @type {(ruta: string, opciones: object) => Promise<any>} */ (pedir);
/** @type {{torneo: DatosDeTorneo, pase: string, nodos: string[], csrf: string | null}} */
const pagina = JSON.parse(el("pagina").textContent ?? "");
const RUTA = `torneos/${pagina.torneo.id_torneo}`;
const ORDEN = `torneo ${pagina.torneo.id_torneo}${pagina.pase && ` pase=${pagina.pase}`}`;
const escena = new Escena(el("escena"), pagina.nodos);
let { torneo } = pagina;
let dirige = torneo.diriges;

const conexion = new Conexion(pagina.nodos, {
  tic: 1000,
  preparar: aprenderNombres,
  saludar: async () => {},
  alEvento() {},
  alCambiar() {
    const caida = !conexion.conectada && conexion.fracasos > 1;
    el("senal").textContent = caida ? "Sin conexión. El torneo seguirá aquí en cuanto vuelva." : "";
  },
});

/** @type {import("../direccion.js").Mando} */
const mando = {
  async mandar(accion, cuerpo = {}) {
    const credenciales = pagina.csrf
      ? { cabeceras: { "X-CSRFToken": pagina.csrf } }
      : { token: tokenDeSesion() };
    await api(`${RUTA}/${accion}`, { cuerpo, ...credenciales });
    await leer();
  },
  leer: () => conexion.pedir(ORDEN),
};

async function leer() {
  const rondas = torneo.sistema === "eliminatoria" ? "si" : "no";
  torneo = await conexion.pedir(`${ORDEN} rondas=${rondas}`);
  ponerEnHora(torneo);
  escena.seguir(torneo);
  pintar();
}

function pintar() {
  const vuelta = Math.floor(performance.now() / POR_VUELTA);
  const { estado, sistema, nombre, ronda, segundos } = torneo;
  el("contenido").dataset.estado = estado;
  el("nombre").textContent = nombre;
  document.title = `${nombre} · Pokebatalla`;
  el("condiciones").textContent = condiciones(torneo);
  const contraReloj = sistema === "continuo" && estado === "en_curso";
  const cuenta = segundos ? ["Quedan ", reloj()] : ["Últimas batallas"];
  reemplazar(el("como-va"), ...(contraReloj ? cuenta : [comoVa(torneo)]));
  reemplazar(el("mandos"), ...(dirige ? botonesDeDireccion(torneo, mando) : []), pantallaCompleta);
  const tablero = sistema === "eliminatoria" ? llaves : clasificacion;
  reemplazar(el("tablero"), ...(ronda ? tablero(torneo, vuelta) : apuntados(torneo)));
  reemplazar(el("cartel"), ...(escena.id ? [] : anuncio()));
  reemplazar(el("en-juego"), ...enJuego(vuelta));
  el("entrada-al-torneo").hidden = !admiteJugadores(torneo);
  marcar();
}

/** What fills the stage while no battle does. */
function anuncio() {
  /** @type {(arriba: string, grande: Node | string) => Node[]} */
  const rotular = (arriba, grande) => [
    crear("p", {}, arriba),
    crear("p", { class: `cartel ${typeof grande === "string" ? "" : "enorme"}` }, grande),
  ];
  const { estado, sistema, segundos, ronda, podio: mejores, en_juego: pendientes } = torneo;
  if (estado === "inscripcion") return [];
  if (estado === "cancelado") return rotular("Este torneo", "Se canceló");
  if (estado === "pausado") return rotular("Un momento", "En pausa");
  if (estado === "terminado") {
    if (!mejores.length) return rotular("Terminó", "Sin resultados");
    return [...rotular("Gana el torneo", jugador(mejores[0].usuario)), podio(mejores)];
  }
  if (sistema !== "continuo" && segundos !== null)
    return rotular(`${nombreDeRonda(torneo, ronda + 1)} en`, reloj());
  if (pendientes.some((cruce) => cruce.id_batalla)) return [];
  return rotular(
    pendientes.length ? "Esperando a los que faltan" : "Buscando rivales",
    "¡Atentos!",
  );
}

/** @param {number} vuelta */
function enJuego(vuelta) {
  const todos = porInteres(torneo);
  if (!todos.length) {
    const viene = escena.id && torneo.sistema !== "continuo" && torneo.segundos !== null;
    return viene ? [crear("h2", {}, "Próxima ronda en ", reloj())] : [];
  }
  const lineas = tanda(todos, BATALLAS_A_LA_VISTA, vuelta).map((cruce) => {
    const { id_batalla: id } = cruce;
    const atributos = {
      type: "button",
      "aria-current": id === escena.id && "true",
      disabled: !id,
      "data-clave": id,
      onclick() {
        escena.mostrar(id ?? 0);
        pintar();
      },
    };
    return crear("li", {}, crear("button", atributos, enfrentados(cruce)));
  });
  const cuantas = todos.filter((cruce) => cruce.id_batalla).length;
  const titulo = cuantas ? `${cuantas} en juego` : "Por empezar";
  return [crear("h2", {}, titulo), crear("ul", {}, ...lineas)];
}

const pantallaCompleta =
  document.fullscreenEnabled &&
  boton(
    crear("i", { class: "ampliar" }),
    () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen(),
    "discreto redondo",
    { "aria-label": "Pantalla completa", title: "Pantalla completa" },
  );

/** A teacher's session was checked with the page. A player's token is checked here. */
async function averiguarSiDirige() {
  const token = tokenDeSesion();
  if (!pagina.csrf)
    dirige = Boolean(token) && (await api(RUTA, { token }).catch(() => ({}))).diriges;
  pintar();
}

async function releer() {
  try {
    await leer();
  } catch (fallo) {
    if (/** @type {{error?: string}} */ (fallo).error !== "torneo_desconocido") throw fallo;
    el("senal").textContent = "Este torneo ya no existe, o su enlace caducó. Ábrelo de nuevo.";
  }
}

ponerEnHora(torneo);
pintar();
conexion.abrir();
alCambiar(averiguarSiDirige);
averiguarSiDirige();
sondear(releer, {
  pausa: () => (cerrado(torneo) && !escena.id ? ENTRE_LECTURAS_AL_FINAL : ENTRE_LECTURAS),
})();
