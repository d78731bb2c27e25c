// The buttons of a turn: the moves and the bench. What may be sent is the view's `acciones`.

import { CONDICIONES, efectosDe, marcaDeCondicion } from "../../batallas/efectos.js";
import { barraDeSalud, gravedad } from "../../batallas/marcador.js";
import { rotulo } from "../../batallas/nombres.js";
import { insignia, tipo } from "../../batallas/piezas.js";
import { ajustado, icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";

/**
 * @import { DatosDeMovimiento, DatosDePokemon, Opcion, Vista } from "mensajes"
 * @import { Hijo } from "../../nucleo/controles.js"
 *
 * @typedef {object} Turno
 * @property {Vista} vista
 * @property {string} elegida The line that was sent, if any.
 * @property {(linea: string) => void} elegir
 * @property {string} teclas The keys of the four moves, and of the two on the bench.
 */

/** @param {number} factor */
function multiplo(factor) {
  return `×${{ 0.5: "½", 0.25: "¼" }[factor] ?? factor}`;
}

/**
 * @param {Turno} turno
 * @param {string} linea
 * @param {Record<string, unknown>} atributos
 * @param {Hijo[]} hijos
 */
function mando({ vista, elegida, elegir }, linea, atributos, ...hijos) {
  const vale = !elegida && vista.acciones.includes(linea);
  // Not `disabled`, which would drop the keyboard's focus between turns.
  const estado = { "aria-disabled": !vale && "true", "aria-pressed": linea === elegida && "true" };
  return crear(
    "button",
    {
      type: "button",
      "data-linea": linea,
      onclick: () => vale && elegir(linea),
      ...estado,
      ...atributos,
    },
    ...hijos,
  );
}

/** @param {string} causa Why a move would do nothing as things stand. */
function inutil(causa) {
  /** @type {Record<string, string>} */
  const motivos = {
    inmune: "es inmune",
    repetido: "no sale seguido",
    ya_tiene_condicion: "ya sufre algo",
    otro_duerme: "ya duerme otro",
    salud_llena: "salud llena",
    etapa_al_limite: "al límite",
  };
  return ["✕ Fallaría", motivos[causa]].filter(Boolean).join(": ");
}

/** @param {Opcion} opcion */
function eficacia({ efectividad }) {
  if (efectividad === 1) return "";
  return efectividad > 1 ? "muy eficaz" : efectividad ? "poco eficaz" : "no le afecta";
}

/**
 * @param {Turno} turno
 * @param {DatosDeMovimiento} movimiento
 * @param {number} puesto
 */
function botonDeMovimiento(turno, movimiento, puesto) {
  const { nombre, poder } = movimiento;
  const { opciones, rival } = turno.vista;
  const opcion = opciones[puesto];
  const { dano_minimo: minimo, dano_maximo: maximo, efectividad, precision } = opcion;
  const dano = minimo === maximo ? `${minimo}` : `${minimo}–${maximo}`;
  const remata = poder > 0 && minimo >= (rival.activo?.salud_actual ?? Infinity);
  const efectos = opcion.fallaria ? inutil(opcion.fallaria) : efectosDe(movimiento);
  const dicho = [
    `${rotulo(nombre)}, tipo ${rotulo(movimiento.tipo)}`,
    poder ? `${dano.replace("–", " a ")} de daño` : "sin daño",
    eficacia(opcion),
    remata && "lo debilita",
    `acierta ${precision} %`,
    efectos,
  ];
  const tecla = turno.teclas[puesto];
  return mando(
    turno,
    `ataque ${nombre}`,
    {
      class: "movimiento",
      "data-tipo": movimiento.tipo,
      "data-clave": tecla,
      "aria-keyshortcuts": tecla,
      "aria-label": dicho.filter(Boolean).join(", "),
    },
    crear("span", { class: "nombre" }, tipo(movimiento.tipo), ajustado(rotulo(nombre))),
    crear(
      "span",
      { class: "cifras" },
      crear("b", {}, poder ? dano : "Apoyo"),
      poder > 0 && crear("span", { class: "unidad" }, "daño"),
      efectividad !== 1 &&
        crear("span", { class: "factor", "data-eficaz": efectividad > 1 }, multiplo(efectividad)),
      remata && crear("span", { class: "factor", "data-eficaz": true }, "KO"),
      crear("span", { class: "precision", title: "Precisión" }, icono("diana"), `${precision}%`),
    ),
    crear(
      "small",
      {},
      efectos || [rotulo(movimiento.tipo), eficacia(opcion)].filter(Boolean).join(" · "),
    ),
    crear("kbd", {}, tecla),
  );
}

/**
 * @param {Turno} turno
 * @param {DatosDePokemon} pokemon
 * @param {string} tecla
 */
function botonDeRelevo(turno, pokemon, tecla) {
  const { id, especie, tipos, salud_actual: salud, salud_maxima: maxima, condicion } = pokemon;
  const cruce = turno.vista.banca.find((otro) => otro.id === id);
  const enRelevo = turno.vista.fase === "relevo";
  const pistas = cruce
    ? [
        cruce.inflige !== 1 && `da\u00a0${multiplo(cruce.inflige)}`,
        cruce.recibe !== 1 && `recibe\u00a0${multiplo(cruce.recibe)}`,
      ].filter(Boolean)
    : [];
  const dicho = [
    `Sacar a ${rotulo(especie)}`,
    tipos.map(rotulo).join(" y "),
    salud ? `${salud} de ${maxima} de salud` : "debilitado",
  ];
  if (condicion) dicho.push(CONDICIONES[condicion]?.nombre);
  return mando(
    turno,
    `cambiar #${id}`,
    {
      class: "relevo",
      "data-tipo": tipos[0],
      "data-estado": gravedad(pokemon),
      "data-clave": tecla,
      "aria-keyshortcuts": tecla,
      "aria-label": [...dicho, ...pistas].join(", "),
    },
    insignia(pokemon),
    crear(
      "span",
      { class: "datos" },
      crear("b", {}, rotulo(especie)),
      barraDeSalud(pokemon),
      crear("small", {}, salud ? `${salud}/${maxima} ` : "Debilitado", marcaDeCondicion(pokemon)),
    ),
    crear("small", { class: "cruce" }, pistas.join(" · ")),
    enRelevo &&
      salud > 0 &&
      crear(
        "span",
        { class: "repertorio" },
        ...pokemon.movimientos.map((uno) => tipo(uno.tipo, rotulo(uno.nombre))),
      ),
    crear("kbd", {}, tecla),
  );
}

/** @param {Turno} turno */
export function mandos(turno) {
  const { propio, fase } = turno.vista;
  const banca = propio.equipo
    .filter(({ id }) => id !== propio.activo?.id)
    .map((pokemon, n) => botonDeRelevo(turno, pokemon, turno.teclas[4 + n]));
  if (fase === "relevo")
    return [crear("div", { class: "relevos", role: "group", "aria-label": "Banquillo" }, ...banca)];
  const movimientos = (propio.activo?.movimientos ?? []).map((movimiento, n) =>
    botonDeMovimiento(turno, movimiento, n),
  );
  return [
    crear(
      "div",
      { class: "movimientos", role: "group", "aria-label": "Movimientos" },
      ...movimientos,
    ),
    crear("div", { class: "banquillo", role: "group", "aria-label": "Banquillo" }, ...banca),
  ];
}
