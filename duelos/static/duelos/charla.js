// The dialogue box: somebody's words, and the player's answer.

import { crear } from "../nucleo/dom.js";
import { lamina } from "./arte.js";
import { esperar } from "./espera.js";
import { $, teclaDeJuego } from "./pagina.js";
import { esperarCalma } from "./prisa.js";
import { sonar } from "./sonido.js";

const RETRATO = [14, 1, 40, 40];
const SALTOS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** Resolves to the number of the chosen option, from 0. */
export async function decir(senal, { nombre, hoja, texto, opciones = ["Continuar"] }) {
  const caja = $("charla");
  try {
    return await esperar(senal, (resolver, mientras) => {
      const botones = opciones.map((opcion, puesto) =>
        crear("button", { class: "tecla", "aria-describedby": "dicho", onclick: () => resolver(puesto) }, opcion),
      );
      caja.replaceChildren(
        hoja ? lamina(hoja.guardia, RETRATO) : "",
        crear("p", { id: "dicho" }, crear("strong", {}, nombre), texto),
        crear("div", { class: "opciones" }, ...botones),
      );
      caja.hidden = false;
      esperarCalma(caja.lastChild, mientras);
      botones[0].focus({ preventScroll: true });
      addEventListener("keydown", (evento) => {
        if (!teclaDeJuego(evento) || evento.defaultPrevented) return;
        // A key still held from walking or fighting must not answer for the player.
        if (evento.repeat) return evento.preventDefault();
        const actual = botones.indexOf(document.activeElement);
        if (evento.key in SALTOS) botones.at((actual + SALTOS[evento.key]) % botones.length).focus();
        else if (evento.key === "Enter" && evento.target === document.body) botones[0].click();
      }, mientras);
    });
  } finally {
    caja.hidden = true;
  }
}

/** Walks a stage's dialogue from one line. Resolves to whether it leads to the duel. */
export async function conversar(senal, { nombre, hoja, dialogo }, dialogos, alRevelar) {
  let frase = dialogos.find(({ clave }) => clave === dialogo);
  while (frase) {
    sonar("charla");
    if (frase.revela) alRevelar();
    const textos = frase.opciones.map(({ texto }) => texto);
    const opciones = textos.length ? textos : [frase.duelo ? "¡En guardia!" : "Continuar"];
    const elegida = await decir(senal, { nombre, hoja, texto: frase.texto, opciones });
    if (frase.duelo) return true;
    const { sigue } = frase.opciones[elegida] ?? {};
    frase = dialogos.find(({ clave }) => clave === sigue);
  }
  return false;
}
