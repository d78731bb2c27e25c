// The type chart, one type at a time: all 18 by 18 would not fit a phone.

import { rotulo } from "../../batallas/nombres.js";
import { reemplazar, selector } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { tiposDe } from "../cartas.js";
import { pantalla } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { orden } from "../servidor.js";
import { secciones } from "./coleccion.js";

/**
 * @param {string} titulo
 * @param {(otro: string) => number} factor
 */
function cruces(titulo, factor) {
  const filas = Object.entries({ "El doble": 2, "La mitad": 0.5, Nada: 0 }).flatMap(
    ([nombre, buscado]) => {
      const tipos = PAGINA.tipos.filter((otro) => factor(otro) === buscado);
      return tipos.length ? [crear("dt", {}, nombre), crear("dd", {}, tiposDe(tipos))] : [];
    },
  );
  return crear("section", { class: "cruces" }, crear("h2", {}, titulo), crear("dl", {}, ...filas));
}

/**
 * @param {string} inicial
 * @param {boolean} conInmunidades The tactical rules have them.
 * @param {import("../navegacion.js").Ruta["alCambiar"]} [alCambiar]
 */
export async function tablaDeTipos(inicial, conInmunidades, alCambiar) {
  let elegido = inicial;
  /** @type {(ataca: string, defiende: string) => number} */
  let factor;
  const detalle = crear("div", { class: "pila", "aria-live": "polite" });
  const pintar = (/** @type {string} */ tipo) => {
    elegido = tipo;
    reemplazar(
      detalle,
      cruces("Daño que hace", (otro) => factor(tipo, otro)),
      cruces("Daño que recibe", (otro) => factor(otro, tipo)),
    );
  };
  const leer = async () => {
    const { tabla, inmunidades } = await orden("tipos");
    factor = (ataca, defiende) =>
      conInmunidades && inmunidades[ataca]?.includes(defiende)
        ? 0
        : (tabla[ataca]?.[defiende] ?? 1);
    pintar(elegido);
  };
  alCambiar?.(leer);
  await leer();
  /** @type {[string, string][]} */
  const opciones = PAGINA.tipos.map((tipo) => [tipo, rotulo(tipo)]);
  return [selector("Tipo", opciones, inicial, pintar), detalle];
}

pantalla("tipos", {
  titulo: "Tipos",
  pestana: "coleccion",
  async pintar({ alCambiar }) {
    const nota = "En Clásica y Nivelada no hay inmunes: reciben la mitad.";
    const partes = [
      ...(await tablaDeTipos("fuego", true, alCambiar)),
      crear("p", { class: "tenue" }, nota),
    ];
    return [secciones("tipos"), crear("div", { class: "tarjeta pila" }, ...partes)];
  },
});
