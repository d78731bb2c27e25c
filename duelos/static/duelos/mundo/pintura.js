// One frame of the map.

import { pintarAmbiente } from "../ambiente.js";
import { ICONOS, ovalo, plantar } from "../arte.js";
import { enCalma } from "../pagina.js";
import { CASILLA } from "./terreno.js";

/** The corner of the view that follows the player without leaving the map. */
export function encuadrar(terreno, [x, y], { ancho, alto }) {
  const seguir = (centro, vista, mapa) =>
    Math.round(mapa < vista ? (mapa - vista) / 2 : Math.max(0, Math.min(mapa - vista, centro - vista / 2)));
  return [seguir(Math.round(x), ancho, terreno.ancho), seguir(Math.round(y) - 8, alto, terreno.alto)];
}

export function pintarMundo(pincel, cuadro, { terreno, jugador, habitantes, origen, visita }) {
  const compas = enCalma() ? 0 : Math.floor(cuadro.ahora / 450) % 2;
  pincel.save();
  pincel.translate(-origen[0], -origen[1]);
  pincel.drawImage(terreno.capas[compas], 0, 0);
  if (visita.etapa.modo === "zona") pintarZona(pincel, terreno, compas);
  const piezas = [
    ...terreno.objetos.map(({ dibujo, x, y }) => [y, () => plantar(pincel, dibujo, x, y)]),
    ...[...habitantes, jugador].map((andante) => [andante.pies[1], () => andante.pintar(pincel)]),
  ];
  for (const [, pintar] of piezas.sort(([una], [otra]) => una - otra)) pintar();
  if (terreno.epoca.noche) pintarLuces(pincel, terreno);
  for (const { datos, pies } of habitantes) {
    const icono = datos.dialogo ? "charla" : datos.opcional ? "alerta" : "engranaje";
    plantar(pincel, ICONOS[icono], pies[0], pies[1] - 25 - compas);
  }
  pincel.restore();
  pintarAmbiente(pincel, terreno.epoca.ambiente, cuadro, origen);
  const meta = habitantes.find(({ datos }) => datos === visita.rival);
  if (meta) senalar(pincel, cuadro, meta.pies[0] - origen[0], meta.pies[1] - origen[1], compas);
}

function pintarZona(pincel, terreno, compas) {
  for (const { x, y } of terreno.con("Z")) {
    const [izquierda, arriba] = [x * CASILLA, y * CASILLA];
    pincel.fillStyle = compas ? "rgb(255 70 70 / 42%)" : "rgb(255 70 70 / 32%)";
    pincel.fillRect(izquierda, arriba, CASILLA, CASILLA);
    pincel.fillStyle = "#ffe36b";
    const fuera = (dx, dy) => terreno.signo(x + dx, y + dy) !== "Z";
    for (let trazo = compas * 4; trazo < CASILLA; trazo += 8) {
      if (fuera(0, -1)) pincel.fillRect(izquierda + trazo, arriba, 4, 2);
      if (fuera(0, 1)) pincel.fillRect(izquierda + trazo, arriba + CASILLA - 2, 4, 2);
      if (fuera(-1, 0)) pincel.fillRect(izquierda, arriba + trazo, 2, 4);
      if (fuera(1, 0)) pincel.fillRect(izquierda + CASILLA - 2, arriba + trazo, 2, 4);
    }
  }
}

function pintarLuces(pincel, terreno) {
  pincel.globalCompositeOperation = "lighter";
  for (const { x, y } of terreno.con("f")) {
    for (const radio of [30, 20]) {
      ovalo(pincel, (x + 0.5) * CASILLA, (y + 0.8) * CASILLA, radio, radio * 0.6, "rgb(255 190 70 / 11%)");
    }
  }
  pincel.globalCompositeOperation = "source-over";
}

/** An arrow near the edge of the view, while the stage's enemy is beyond it. */
function senalar(pincel, { ancho, alto }, x, y, compas) {
  const fuera = [y > alto + 8, x < 0, y < 8, x > ancho].indexOf(true);
  if (fuera < 0) return;
  const dentro = (valor, minimo, maximo) => Math.round(Math.max(minimo, Math.min(maximo, valor)));
  pincel.save();
  pincel.translate(dentro(x, 10, ancho - 10), dentro(y, 42, alto - 12));
  pincel.rotate((fuera * Math.PI) / 2);
  pincel.drawImage(ICONOS.flecha, -6, compas * 2 - 6);
  pincel.restore();
}
