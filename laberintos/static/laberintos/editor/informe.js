// Puts the solver's answer into words.

import { crear } from "../../nucleo/dom.js";
import { boton, contar } from "../piezas.js";
import { elementos } from "./documento.js";

const SIN_CABIDA = "Hay demasiadas combinaciones para comprobarlo a tiempo, o hace falta cargar más de 15 objetos.";
const LISTA = new Intl.ListFormat("es");

export function hallazgo(tono, titulo, detalle) {
  return crear("div", { class: `hallazgo ${tono}` }, crear("strong", {}, titulo), detalle && crear("p", {}, detalle));
}

function recorrido(tono, titulo, { pasos, minimo }, alVer) {
  return crear(
    "details",
    { class: `hallazgo ${tono}` },
    crear("summary", {}, crear("strong", {}, `${titulo} en ${contar(pasos.length, "paso")}${minimo ? "" : ", o quizá menos"}`)),
    crear("ol", {}, ...pasos.map(({ nombre }) => crear("li", {}, nombre))),
    boton("Ver paso a paso", () => alVer(pasos), "chico"),
  );
}

function solucion({ ganable, solucion }, alVer) {
  if (solucion) return recorrido("bien", "Se puede ganar", solucion, alVer);
  if (ganable) return hallazgo("bien", "Se puede ganar", `No se sabe el camino más corto. ${SIN_CABIDA}`);
  if (ganable === null) return hallazgo("duda", "No se sabe si se puede ganar", SIN_CABIDA);
  return hallazgo("mal", "No se puede ganar", "Ninguna partida llega a la habitación final. Aun así puedes publicarlo.");
}

function trampa({ ganable, atrapa, trampa, sin_vuelta }, alVer) {
  if (!ganable) return null;
  if (trampa) return recorrido("ojo", "Se puede quedar atrapado", trampa, alVer);
  if (atrapa) return hallazgo("ojo", "Se puede quedar atrapado", `No se sabe la forma más corta. ${SIN_CABIDA}`);
  if (atrapa === null) return hallazgo("duda", "No se sabe si se puede quedar atrapado", SIN_CABIDA);
  return hallazgo("bien", "Nadie queda atrapado", sin_vuelta && "Salvo quien tire un objeto necesario y cruce una puerta sin vuelta.");
}

function sobrantes(nombres, { algunos, ninguno, duda }) {
  if (nombres === null) return hallazgo("duda", duda, SIN_CABIDA);
  return nombres.length ? hallazgo("ojo", algunos, LISTA.format(nombres)) : hallazgo("bien", ninguno);
}

/** `alVer(pasos)` shows a way through the maze. */
export function informe(analisis, laberinto, alVer) {
  const salas = analisis.inalcanzables?.map((id) => `«${laberinto.habitaciones[id - 1].nombre}»`) ?? null;
  const existentes = elementos(laberinto);
  const objetos = analisis.inutiles?.map((nombre) => (existentes.includes(nombre) ? nombre : `${nombre} (no se agarra en ningún sitio)`)) ?? null;
  return [
    solucion(analisis, alVer),
    trampa(analisis, alVer),
    sobrantes(salas, { algunos: "Habitaciones inalcanzables", ninguno: "Se llega a todas las habitaciones", duda: "No se sabe si se llega a todas" }),
    (existentes.length || objetos?.length) &&
      sobrantes(objetos, { algunos: "Objetos que nunca se pueden usar", ninguno: "Todos los objetos se pueden usar", duda: "No se sabe si todos los objetos se usan" }),
  ];
}
