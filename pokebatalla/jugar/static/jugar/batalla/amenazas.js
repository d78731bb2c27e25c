// What each of the rival's moves would do to each of the player's Pokémon.

import { efectosDe, notasDe } from "../../batallas/efectos.js";
import { rotulo } from "../../batallas/nombres.js";
import { tipo } from "../../batallas/piezas.js";
import { icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { pronosticar, vaAlRival } from "./pronostico.js";

/**
 * @import { DatosDeMovimiento, DatosDePokemon, Vista } from "mensajes"
 * @import { Pronostico } from "./pronostico.js"
 */

/**
 * @param {Pronostico} pronostico
 * @param {DatosDePokemon} pokemon
 */
function celda({ minimo, maximo, afecta }, { salud_actual: salud }) {
  if (!afecta) return crear("td", { class: "nada" }, "nada");
  if (!maximo) return crear("td", {}, "le afecta");
  const dano = minimo === maximo ? `${minimo}` : `${minimo}–${maximo}`;
  if (maximo < salud) return crear("td", {}, dano);
  const seguro = minimo >= salud;
  const dicho = seguro ? `Lo debilita, con ${dano} de daño` : "Puede debilitarlo";
  const atributos = { "data-seguro": seguro, role: "img", "aria-label": dicho, title: dicho };
  return crear("td", {}, !seguro && dano, crear("b", atributos, seguro ? "KO" : "KO?"));
}

/**
 * What decides a turn comes first and in few letters, because a phone cuts the rest short.
 * @param {DatosDeMovimiento} movimiento
 */
function notas(movimiento) {
  const { poder, prioridad = 0, precision = 100, usos_restantes: quedan } = movimiento;
  if (quedan === 0) return ["Agotado"];
  const antes = poder > 0 && prioridad > 0;
  return [
    antes && crear("em", {}, "1.º "),
    precision < 100 && crear("span", {}, icono("diana"), `${precision}% `),
    efectosDe(movimiento),
  ];
}

/**
 * Null where the rules hide the rival's moves, and while it has nobody on the field.
 * @param {Vista} vista
 */
export function amenazas(vista) {
  const { propio, rival } = vista;
  const suyo = rival.equipo?.[rival.puesto ?? -1];
  if (!suyo?.salud_actual) return null;
  const esActivo = (/** @type {DatosDePokemon} */ { id }) => Number(id === propio.activo?.id);
  const mios = propio.equipo
    .filter(({ salud_actual }) => salud_actual)
    .sort((uno, otro) => esActivo(otro) - esActivo(uno));
  const fila = (/** @type {DatosDeMovimiento} */ movimiento) => {
    const llega = vaAlRival(movimiento) && movimiento.usos_restantes !== 0;
    const nombre = tipo(movimiento.tipo, rotulo(movimiento.nombre));
    return crear(
      "tr",
      {},
      crear(
        "th",
        { scope: "row", colspan: !llega && mios.length + 1, title: notasDe(movimiento) },
        crear("span", {}, nombre, crear("small", {}, ...notas(movimiento))),
      ),
      ...(llega ? mios.map((mio) => celda(pronosticar(vista, suyo, movimiento, mio), mio)) : []),
    );
  };
  const nombres = mios.map(({ especie }) => crear("th", { scope: "col" }, rotulo(especie)));
  return crear(
    "table",
    { class: "amenazas", "aria-label": "Qué te haría el rival" },
    crear("thead", {}, crear("tr", {}, crear("th", { scope: "col" }, "Qué te haría"), ...nombres)),
    crear("tbody", {}, ...suyo.movimientos.map(fila)),
  );
}
