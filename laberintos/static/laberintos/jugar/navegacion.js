// Ways from one screen to another.

import { crear } from "../../nucleo/dom.js";
import { api, avisar } from "../../nucleo/sesion.js";
import { icono } from "../piezas.js";

export function volver(href = "#/", adonde = "los laberintos") {
  return crear("a", { href, class: "boton chico discreto", "aria-label": `Volver a ${adonde}` }, icono("volver"));
}

export function enlace(texto, href, clase = "") {
  return crear("a", { href, class: `boton ${clase}` }, texto);
}

/** Resumes the open game of a maze, or starts one. */
export async function jugar(idLaberinto) {
  const desde = location.hash;
  try {
    const { id_partida } = await api(`laberintos/${idLaberinto}/iniciar`, { metodo: "POST" });
    if (location.hash === desde) location.hash = `#/partida/${id_partida}`;
  } catch (error) {
    avisar(error.mensaje, "error");
  }
}
