// Why a battle ended as it did: the chance of winning turn by turn, and its key moments.
//
// `#/analisis` is the last battle's, `#/analisis/12` any, and `?momento=2` one moment on the board.

import { jugador, rotulo } from "../../batallas/nombres.js";
import { boton, enlace, vacio } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { Ensayo } from "../batalla/ensayo.js";
import { juego } from "../estado.js";
import { ir, pantalla, repintar } from "../navegacion.js";
import { alEvento, orden } from "../servidor.js";

/** @import { Analisis, Momento } from "mensajes" */

/** @type {Record<string, string>} */
const ETIQUETAS = { error: "error", acierto: "exito", suerte: "" };

/**
 * @param {string} etiqueta
 * @param {Record<string, string | number>} atributos
 * @param {Node[]} hijos
 */
function figura(etiqueta, atributos, ...hijos) {
  const nodo = document.createElementNS("http://www.w3.org/2000/svg", etiqueta);
  for (const [nombre, valor] of Object.entries(atributos)) nodo.setAttribute(nombre, `${valor}`);
  nodo.append(...hijos);
  return nodo;
}

/** @param {number} parte */
const porCiento = (parte) => `${Math.round(100 * parte)} %`;

/** @param {Analisis} analisis */
function grafica({ curva, momentos }) {
  const turnos = curva.length - 1;
  const x = (/** @type {number} */ turno) => (100 * turno) / turnos;
  const y = (/** @type {number} */ turno) => 100 - 100 * curva[turno];
  const puntos = curva.map((_, turno) => `${x(turno)},${y(turno)}`).join(" ");
  const dibujo = figura(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    figura("polygon", { points: `0,100 ${puntos} 100,100` }),
    figura("line", { x1: 0, y1: 50, x2: 100, y2: 50 }),
    figura("polyline", { points: puntos }),
  );
  const marcas = momentos.map(({ turno, clase }, n) =>
    crear("b", { "data-clase": clase, style: `left: ${x(turno)}%; top: ${y(turno)}%` }, n + 1),
  );
  const leida = [
    `Empiezas con ${porCiento(curva[0])}`,
    ...momentos.map(({ turno }) => `tras el turno ${turno}, ${porCiento(curva[turno])}`),
    `al final, ${porCiento(curva[turnos])}`,
  ];
  return crear(
    "figure",
    { class: "curva" },
    crear(
      "figcaption",
      {},
      "Tus opciones de ganar",
      crear("small", {}, "Si nadie cambia de Pokémon"),
    ),
    crear("p", { class: "alturas" }, ...[1, 0.5, 0].map((p) => crear("small", {}, porCiento(p)))),
    crear("div", { role: "img", "aria-label": leida.join("; ") }, dibujo, ...marcas),
    crear(
      "p",
      { class: "turnos" },
      crear("small", {}, "Inicio"),
      crear("small", {}, `Turno ${turnos}`),
    ),
  );
}

/**
 * @param {number} id
 * @param {Momento} momento
 */
function otraVez(id, { id_problema: problema }, clase = "boton chico primario") {
  return problema && enlace("Intentarlo", `problema/${problema}?volver=analisis/${id}`, clase);
}

/** @param {Analisis} analisis */
function entero(analisis) {
  const { id_batalla: id, rival, variante, resumen, momentos, curva } = analisis;
  const tarjetas = momentos.map((momento, n) =>
    crear(
      "li",
      {},
      crear(
        "h3",
        {},
        `${n + 1}. Turno ${momento.turno} `,
        crear("span", { class: `etiqueta ${ETIQUETAS[momento.clase]}` }, rotulo(momento.clase)),
      ),
      crear("p", {}, momento.explicacion),
      crear(
        "p",
        { class: "fila" },
        enlace("Ver el tablero", `analisis/${id}?momento=${n + 1}`, "boton chico"),
        otraVez(id, momento),
      ),
    ),
  );
  return [
    crear("p", { class: "tenue" }, `Contra ${jugador(rival)} · ${rotulo(variante)}`),
    curva.length > 1 && grafica(analisis),
    crear("p", { class: "resumen-del-analisis" }, resumen),
    tarjetas.length > 0 && crear("ol", { class: "momentos" }, ...tarjetas),
    crear("p", { class: "fila" }, enlace("Repetición", `mirar/${id}`), alTorneo()),
  ];
}

function alTorneo() {
  return juego.torneoPropio > 0 && enlace("Ver el torneo", `torneo/${juego.torneoPropio}`);
}

/**
 * @param {Analisis} analisis
 * @param {number} cual From 1.
 * @param {AbortSignal} senal
 */
function enElTablero({ id_batalla: id, momentos }, cual, senal) {
  const momento = momentos[cual - 1];
  const volver = `analisis/${id}`;
  const subtitulo = `Momento ${cual} de ${momentos.length}`;
  const ensayo = new Ensayo(momento.vista, { titulo: "Análisis", subtitulo, volver }, senal);
  const siguiente = () => ir(`${volver}?momento=${cual + 1}`, { sustituir: true });
  ensayo.decir(
    `${rotulo(momento.clase)} en el turno ${momento.turno}`,
    crear("p", {}, momento.explicacion),
    crear(
      "div",
      { class: "salidas" },
      cual < momentos.length ? boton("Siguiente", siguiente) : enlace("Volver", volver),
      otraVez(id, momento, "boton primario"),
    ),
  );
  return [ensayo.raiz];
}

pantalla("analisis", {
  titulo: "Análisis",
  volver: "historial",
  async pintar({ argumento, consulta, senal, alCambiar }) {
    let listo = false;
    // A new connection refreshes every screen, so an event that was lost is asked for again.
    alCambiar(() => listo || repintar());
    alEvento("analisis", repintar, senal);
    const analisis = await orden("analizar", argumento ? [argumento] : []);
    if (senal.aborted) return [];
    listo = analisis.listo;
    // The return from the next battle must not find this screen on another one.
    if (!argumento) history.replaceState(null, "", `#/analisis/${analisis.id_batalla}`);
    if (!listo) {
      return [
        vacio("Analizando…", "Estamos jugando tu batalla otra vez, muchas veces.", alTorneo()),
      ];
    }
    const cual = Number(consulta.get("momento"));
    return analisis.momentos[cual - 1] ? enElTablero(analisis, cual, senal) : entero(analisis);
  },
});
