// Homework: the whole list, and what the first screen shows of it. One tap starts each task.

import { contar } from "../../batallas/nombres.js";
import { actuar, enlace, icono, vacio } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { porHacer } from "../hoy.js";
import { ir, pantalla } from "../navegacion.js";
import { orden } from "../servidor.js";

/** @import { DatosDeTarea, Tareas } from "mensajes" */

const EN_INICIO = 2;
const UN_DIA = 86_400_000;
const DIA = new Intl.DateTimeFormat("es", { day: "numeric", month: "short", timeZone: "UTC" });

/** @param {DatosDeTarea} tarea */
async function empezar({ clase, objetivo, variante }) {
  const cual = objetivo ?? "";
  if (clase === "lecciones") ir(`aprender/${cual}`);
  else if (clase === "problemas") ir(cual ? `problema?tema=${cual}` : "problema");
  else if (clase === "ruta") ir("ruta");
  else if (clase === "practica") await orden("practicar", [cual], { variante });
  else if (clase === "laberinto") {
    const { id_partida } = await orden("laberinto jugar", [cual]);
    location.assign(`/laberintos/#/partida/${id_partida}`);
  } else location.assign("/taller/");
}

/**
 * By the server's clock, which is the teacher's.
 * @param {DatosDeTarea} tarea
 * @param {string} hoy
 */
function plazo({ vence, estado }, hoy) {
  const dia = Date.parse(vence.slice(0, 10));
  const cercano = ["ayer", "hoy", "mañana"][(dia - Date.parse(hoy)) / UN_DIA + 1];
  const hora = vence.slice(11, 16).replace(/^0/, "");
  return `${estado === "vencida" ? "Venció" : "Vence"} ${cercano ?? `el ${DIA.format(dia)}`}, ${hora}`;
}

/**
 * @param {DatosDeTarea} tarea
 * @param {string} hoy
 */
function fila(tarea, hoy) {
  const { titulo, enunciado, estado, avance, meta, premio } = tarea;
  const atributos = { class: "tarea", "data-estado": estado, "data-clave": tarea.id_tarea };
  const nombre = crear("b", {}, crear("bdi", {}, titulo));
  if (!porHacer(tarea)) {
    const nota = estado === "tarde" ? "✓ Hecha tarde" : "✓ Hecha";
    return crear("div", atributos, nombre, crear("small", {}, nota));
  }
  const detalles = [
    plazo(tarea, hoy),
    meta > 1 && `${avance} de ${meta}`,
    premio > 0 && contar(premio, "moneda"),
  ];
  const control = crear(
    "button",
    { ...atributos, type: "button" },
    nombre,
    enunciado !== titulo && crear("small", {}, enunciado),
    crear("small", { class: "plazo" }, detalles.filter(Boolean).join(" · ")),
    icono("seguir"),
  );
  control.addEventListener("click", () => actuar(control, () => empezar(tarea)));
  return control;
}

/**
 * The most pressing, or nothing if none is due.
 * @param {Tareas} datos
 */
export function loQueToca({ dia, tareas }) {
  const abiertas = tareas.filter(porHacer);
  if (!abiertas.length) return null;
  const todas = abiertas.length > EN_INICIO ? `Ver las ${abiertas.length}` : "Ver todas";
  return crear(
    "section",
    { class: "tareas", "aria-label": "Tus tareas" },
    crear("header", {}, crear("h2", {}, "Tus tareas"), enlace(todas, "tareas", "")),
    ...abiertas.slice(0, EN_INICIO).map((tarea) => fila(tarea, dia)),
  );
}

pantalla("tareas", {
  titulo: "Tareas",
  volver: "",
  async pintar() {
    const { dia, tareas } = await orden("tareas");
    if (!tareas.length) {
      return [vacio("No tienes tareas", "Si estás en un grupo, las pone tu docente.")];
    }
    return [crear("section", { class: "tareas" }, ...tareas.map((tarea) => fila(tarea, dia)))];
  },
});
