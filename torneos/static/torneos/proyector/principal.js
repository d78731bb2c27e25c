// The projector's page. It asks any node for the tournament once a second, and draws what changed.

import "../../batallas/insignia.js";
import { aprenderNombres } from "../../batallas/rotulos.js";
import { Conexion } from "../../nucleo/conexion.js";
import { boton, reemplazar } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { ErrorDeApi, pedir } from "../../nucleo/peticion.js";
import { alCambiar, tokenDeSesion } from "../../nucleo/sesion.js";
import { sondear } from "../../nucleo/sondeo.js";
import { botonesDeDireccion } from "../direccion.js";
import { marcar, ponerEnHora, reloj } from "../reloj.js";
import {
  admiteJugadores,
  campeon,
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
const ENTRE_LLAVES = 10000;
// A button must not act minutes after it was pressed.
const PLAZO_DE_UN_MANDO = 15000;
const SIN_CONEXION = {
  error: "sin_conexion",
  mensaje: "No hay conexión con el servidor. Mira cómo sigue el torneo e inténtalo otra vez.",
};
const POR_VUELTA = 8000;
const BATALLAS_A_LA_VISTA = 4;
/** @type {Record<string, string>} */
const AL_PAUSAR = {
  organizador: "Un momento",
  ronda: "Hasta la próxima ronda",
  ausencias: "Falta más de la mitad",
};

const el = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const api = /** @type {(ruta: string, opciones: object) => Promise<any>} */ (pedir);
/** @type {{torneo: DatosDeTorneo, pase: string, nodos: string[], llave: string | null}} */
const pagina = JSON.parse(el("pagina").textContent ?? "");
const RUTA = `torneos/${pagina.torneo.id_torneo}`;
const ORDEN = `torneo ${pagina.torneo.id_torneo}${pagina.pase && ` pase=${pagina.pase}`}`;
const escena = new Escena(el("escena"), pagina.nodos);
let { torneo, llave } = pagina;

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
  async mandar(accion, ...argumentos) {
    // By the socket, which is on whichever node is alive. The page's own may not be.
    const linea = [`${accion}_torneo`, torneo.id_torneo, ...argumentos].join(" ");
    const senal = AbortSignal.timeout(PLAZO_DE_UN_MANDO);
    await conexion.pedir(`dirigir_torneo ${llave} ${linea}`, undefined, senal).catch((fallo) => {
      throw senal.aborted ? new ErrorDeApi(SIN_CONEXION, 0) : fallo;
    });
    await leer();
  },
  leer: () => conexion.pedir(ORDEN),
};

async function leer() {
  const rondas = torneo.sistema === "eliminatoria" ? "si" : "no";
  torneo = await conexion.pedir(`${ORDEN} rondas=${rondas}`);
  ponerEnHora(torneo);
  if (torneo.estado === "pausado") escena.mostrar(0);
  else escena.seguir(torneo);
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
  const deRonda = estado === "en_curso" && torneo.fin_de_ronda !== null ? [" · ", reloj()] : [];
  reemplazar(el("como-va"), ...(contraReloj ? cuenta : [comoVa(torneo), ...deRonda]));
  reemplazar(el("mandos"), ...(llave ? botonesDeDireccion(torneo, mando) : []), pantallaCompleta);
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
  if (estado === "pausado") return rotular(AL_PAUSAR[torneo.pausado_por ?? ""], "En pausa");
  if (estado === "terminado") {
    if (!mejores.length) return rotular("Terminó", "Sin resultados");
    const gana = campeon(torneo);
    return [...rotular(gana ? "Gana el torneo" : "Terminó", gana || "Sin campeón"), podio(mejores)];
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

/** From a teacher's session or a player's token. Signing out takes the controls away. */
async function pedirLaLlave() {
  const token = tokenDeSesion();
  if (token || llave) ({ llave } = await api(`${RUTA}/llave`, { token }).catch(() => ({ llave })));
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
const renovarLaLlave = sondear(pedirLaLlave, { pausa: ENTRE_LLAVES });
alCambiar(renovarLaLlave);
renovarLaLlave();
sondear(releer, {
  pausa: ENTRE_LECTURAS,
})();
