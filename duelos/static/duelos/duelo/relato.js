// The duel in words.

import { crear } from "../../nucleo/dom.js";
import { $ } from "../pagina.js";

const LINEAS = 2;

export function relatar(texto, clase = "") {
  const relato = $("relato");
  relato.append(crear("p", { class: clase }, texto));
  while (relato.children.length > LINEAS) relato.firstChild.remove();
}

export function relatarSuceso(suceso, rival) {
  const { quien, accion, ataque, dano, efectividad } = suceso;
  const demora = suceso.turno_perdido ? "Pierdes el turno. " : "";
  if (accion === "defender") return relatar("Te pones en guardia.");
  if (accion === "anunciar") return relatar(`${demora}${rival.nombre} prepara ${ataque}. ¡Defiéndete!`, "peligro");
  const efecto = efectividad > 2 ? " ¡Demoledor!" : efectividad > 1 ? " ¡Muy eficaz!" : efectividad < 1 ? " Poco eficaz." : "";
  const sujeto = quien === "jugador" ? "Usas" : `${demora}${rival.nombre} usa`;
  return relatar(`${sujeto} ${ataque}: ${dano} de daño.${suceso.defendido ? " Paras la mitad." : efecto}`);
}

/** Why it ended as it did. */
export function explicar({ estado, motivo, enemigo, sucesos }) {
  if (motivo === "rendicion") return "Dejaste el duelo.";
  if (motivo === "tiempo") {
    if (sucesos.at(-1)?.turno_perdido && estado === "derrota") return "Se acabó el tiempo, y quien deja pasar su último turno no gana.";
    const ventaja = estado === "victoria" ? "conservas" : "no conservas";
    return `Se acabó el tiempo, y ${ventaja} más parte de tu vida que tu enemigo.`;
  }
  if (estado === "victoria") return `${enemigo.nombre} cae.`;
  const descuido = sucesos.some(({ fuerte, defendido }) => fuerte && !defendido);
  const consejo = descuido ? "Defiéndete cuando anuncie un golpe fuerte." : "Busca el ataque que venza a su elemento.";
  return `${enemigo.nombre} te vence. ${consejo}`;
}
