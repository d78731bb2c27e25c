// A student's bot tasks, on the workshop's page: handing in, and then the report.

import { rotulo } from "../batallas/nombres.js";
import { boton, confirmar, reemplazar } from "../nucleo/controles.js";
import { avisar, crear, fechaLocal } from "../nucleo/dom.js";
import { refrescar } from "../nucleo/sesion.js";
import { sondear } from "../nucleo/sondeo.js";

/**
 * @typedef {Record<string, string>} Archivos
 * @typedef {{rival: string, partidas: number, victorias: number, desde: number, hasta: number}} Saldo
 * @typedef {{nivel: number, rivales: Saldo[], fallos: {texto: string, veces: number}[],
 *   sin_jugar: number}} Informe
 * @typedef {{via: string, fecha: string, cuenta: boolean, archivos: Archivos | null,
 *   no_carga: string | null, informe: Informe | null}} Entrega
 * @typedef {{id_tarea: number, titulo: string, vence: string, vencida: boolean,
 *   entregas: Entrega[], liga: string | null}} Tarea
 */

const RECIENTE = 3 * 24 * 3600 * 1000; // A task that was due longer ago starts folded.
const PAUSA = 5000;
const PAUSA_DEL_EDITOR = 1000;
/** @type {Record<string, string>} */
const VIAS = { a_tiempo: "Entregado", tarde: "Entregado tarde", subida: "Subido por tu docente" };

/**
 * Keeps `raiz` filled with the signed-in student's tasks, and empty if they have none.
 * @param {HTMLElement} raiz
 * @param {object} taller
 * @param {() => Archivos} taller.archivos What the editor has now.
 * @param {import("./cuenta.js").Llamar} taller.llamar
 * @param {AbortSignal} taller.senal Aborted when they sign out.
 */
export function montarEntregas(raiz, { archivos, llamar, senal }) {
  /** @type {Tarea[]} */
  let tareas = [];
  let pintado = "";
  /** The tasks that the student has opened or closed. @type {Map<number, boolean>} */
  const abiertas = new Map();

  async function leer() {
    tareas = (await llamar("/entregas")).tareas;
    pintar();
  }

  /** @param {Tarea} tarea */
  function alDia({ entregas }) {
    const suyos = entregas.find((entrega) => entrega.archivos)?.archivos;
    const texto = (/** @type {Archivos} */ unos) => JSON.stringify(Object.entries(unos).sort());
    return Boolean(suyos && texto(suyos) === texto(archivos()));
  }

  function pintar() {
    const estado = JSON.stringify([tareas, tareas.map(alDia)]);
    if (estado === pintado) return;
    pintado = estado;
    const enPlazo = tareas.filter((tarea) => !tarea.vencida).reverse();
    reemplazar(raiz, ...[...enPlazo, ...tareas.filter((tarea) => tarea.vencida)].map(tarjeta));
  }

  /** @param {Tarea} tarea */
  async function entregar(tarea) {
    const aTiempo = tarea.entregas.some((entrega) => entrega.via === "a_tiempo");
    const detalle = aTiempo
      ? "Seguirá contando lo que entregaste a tiempo, salvo que tu docente acepte este."
      : "Tu docente verá que llegó después del plazo.";
    if (tarea.vencida && !(await confirmar("¿Entregar tarde?", detalle, "Entregar"))) return;
    const { via } = await llamar(`/entregas/${tarea.id_tarea}`, { archivos: archivos() });
    avisar(`${VIAS[via]}: ${tarea.titulo}.`, "exito");
    refrescar();
    await leer();
  }

  /** @param {Tarea} tarea */
  function tarjeta(tarea) {
    const { id_tarea, titulo, vence, vencida, entregas, liga } = tarea;
    const igual = alDia(tarea);
    const cambiado = !(igual || vencida) && entregas.some((entrega) => entrega.archivos);
    const verbo = vencida ? "Entregar tarde" : cambiado ? "Entregar de nuevo" : "Entregar";
    const clave = { "data-clave": `entregar-${id_tarea}` };
    const parrafo = (/** @type {string} */ texto) => crear("p", { class: "tenue" }, texto);
    return crear(
      "details",
      {
        class: "tarjeta entrega",
        open: abiertas.get(id_tarea) ?? Date.now() - Date.parse(vence) < RECIENTE,
      },
      crear(
        "summary",
        {
          onclick: (/** @type {any} */ { currentTarget }) =>
            abiertas.set(id_tarea, !currentTarget.parentElement.open),
        },
        crear("b", {}, titulo),
        ` · ${vencida ? "venció" : "vence"} el ${fechaLocal(vence)}`,
      ),
      ...entregas.flatMap((entrega) => contar(entrega, tarea)),
      cambiado && parrafo("Has cambiado tu bot desde entonces."),
      !vencida &&
        parrafo("Cuenta el último que entregues. Verás su informe cuando venza el plazo."),
      crear(
        "div",
        { class: "fila" },
        !igual && boton(verbo, () => entregar(tarea), vencida ? "chico" : "chico primario", clave),
        liga && crear("a", { class: "boton chico", href: liga, target: "liga" }, "Ver la liga"),
      ),
    );
  }

  senal.addEventListener("abort", () => reemplazar(raiz));
  sondear(pintar, { senal, pausa: PAUSA_DEL_EDITOR });
  sondear(leer, { senal, pausa: PAUSA })();
}

/**
 * @param {Entrega} entrega
 * @param {Tarea} tarea
 */
function contar({ via, fecha, cuenta, no_carga, informe }, { vencida, entregas }) {
  const cual = entregas.length > 1 ? (cuenta ? ". Es el que cuenta" : ". No cuenta") : "";
  const etiqueta = crear(
    "span",
    { class: `etiqueta ${via === "tarde" ? "" : "exito"}` },
    VIAS[via],
  );
  const partes = [crear("p", {}, etiqueta, ` ${fechaLocal(fecha)}${cual}`)];
  if (no_carga) return [...partes, fallo("No carga, así que pierde todas las batallas.", no_carga)];
  if (!informe) return vencida ? [...partes, crear("p", {}, "Se está calificando…")] : partes;
  const { nivel, rivales, fallos, sin_jugar } = informe;
  return [
    ...partes,
    crear("p", {}, crear("b", {}, nivel ? `Llega al nivel ${nivel}.` : "No llega al nivel 1.")),
    crear("ul", {}, ...rivales.map(contraUnRival)),
    ...fallos.map(({ texto, veces }) => fallo(`Batallas que pierde aquí: ${veces}.`, texto)),
    sin_jugar > 0 &&
      crear("p", {}, `Y ${sin_jugar} sin jugarlas: falló en todas las primeras contra un rival.`),
  ];
}

/** @param {Saldo} saldo */
function contraUnRival({ rival, partidas, victorias, desde, hasta }) {
  const ciento = (/** @type {number} */ parte) => Math.round(100 * parte);
  return crear(
    "li",
    {},
    `${rotulo(rival)}: gana el ${ciento(victorias / partidas)}% `,
    crear("span", { class: "tenue" }, `(entre ${ciento(desde)} y ${ciento(hasta)})`),
  );
}

/**
 * @param {string} titulo
 * @param {string} texto
 */
function fallo(titulo, texto) {
  return crear("div", { class: "aviso error" }, crear("b", {}, titulo), crear("pre", {}, texto));
}
