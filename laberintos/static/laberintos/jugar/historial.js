// The games won, abandoned and still open.

import { crear, fechaLocal } from "../../nucleo/dom.js";
import { api } from "../../nucleo/sesion.js";
import { contar } from "../piezas.js";
import { volver } from "./navegacion.js";

const ETIQUETAS = { ganada: ["Superado", "exito"], abandonada: ["Abandonado", "error"] };

function fila({ id_partida, laberinto, estado, pasos, par, fecha }, conNombre) {
  const [texto, clase] = ETIQUETAS[estado] ?? [];
  return crear(
    "tr",
    {},
    crear("td", {}, conNombre && crear("strong", {}, laberinto), crear("small", { class: "tenue" }, fechaLocal(fecha))),
    crear("td", {}, texto ? crear("span", { class: `etiqueta ${clase}` }, texto) : crear("a", { href: `#/partida/${id_partida}` }, "En curso")),
    crear("td", { class: "cifra" }, String(pasos)),
    crear("td", { class: "cifra tenue" }, String(par ?? "–")),
  );
}

export function tablaDePartidas(partidas, { conNombre }) {
  const titulos = [conNombre ? "Laberinto" : "Tus partidas", "Resultado", "Pasos", "Par"];
  return crear(
    "table",
    { class: "tabla partidas" },
    crear("thead", {}, crear("tr", {}, ...titulos.map((titulo, n) => crear("th", { class: n > 1 && "cifra" }, titulo)))),
    crear("tbody", {}, ...partidas.map((partida) => fila(partida, conNombre))),
  );
}

export async function historial() {
  const partidas = await api("partidas");
  const cuantas = (estado) => partidas.filter((partida) => partida.estado === estado).length;
  const resumen = `${contar(cuantas("ganada"), "huida")} · ${contar(cuantas("abandonada"), "abandono")}`;
  return [
    crear(
      "div",
      { class: "estrecho" },
      crear("header", { class: "encabezado" }, volver(), crear("h1", {}, "Historial"), crear("span", { class: "marcador" }, resumen)),
      partidas.length
        ? tablaDePartidas(partidas, { conNombre: true })
        : crear("p", { class: "vacio" }, "Aquí verás los laberintos que superes y los que abandones."),
    ),
  ];
}
