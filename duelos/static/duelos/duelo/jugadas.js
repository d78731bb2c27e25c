// The player's turn: a button per attack, and the guard.

import { crear } from "../../nucleo/dom.js";
import { ICONOS, insignia, lamina } from "../arte.js";
import { esperar, tras } from "../espera.js";
import { $, teclaDeJuego } from "../pagina.js";

// The server rounds its seconds up, so a turn that has run out here has run out there.
const MARGEN = 150;

function boton(tecla, icono, nombre, atributos, detalle) {
  return crear(
    "button",
    { class: "tecla jugada", "aria-keyshortcuts": tecla, "aria-disabled": "true", ...atributos },
    lamina(ICONOS[icono]),
    crear("strong", {}, nombre),
    crear("kbd", { "aria-hidden": "true" }, tecla),
    crear("small", {}, ...detalle),
  );
}

export function ponerJugadas({ jugador }) {
  $("jugadas").replaceChildren(
    ...jugador.ataques.map(({ nombre, elemento, vence_a }, puesto) =>
      boton(puesto + 1, elemento, nombre, { "data-ataque": nombre, "data-elemento": elemento }, [
        crear("span", { class: "vence" }, "vence a "),
        ...vence_a.map(insignia),
      ]),
    ),
    boton("D", "escudo", "Defender", { id: "defender" }, ["mitad del próximo golpe"]),
  );
}

function habilitar(abiertas) {
  // Not `disabled`: that would drop the keyboard's focus, and swallow a tap meant to skip.
  for (const jugada of $("jugadas").children) jugada.setAttribute("aria-disabled", !abiertas);
  $("rendirse").disabled = !abiertas;
}

/** Resolves to the action to send, or to null if the turn runs out. */
export async function elegirJugada(senal, { enemigo }, segundos) {
  habilitar(true);
  $("defender").classList.toggle("urgente", enemigo.anunciado);
  try {
    return await esperar(senal, (resolver, mientras) => {
      const botones = [...$("jugadas").children];
      for (const jugada of botones) {
        const { ataque } = jugada.dataset;
        jugada.addEventListener("click", () => resolver(ataque ? { accion: "atacar", ataque } : { accion: "defender" }), mientras);
      }
      $("rendirse").addEventListener("click", () => resolver({ accion: "rendirse" }), mientras);
      addEventListener("keydown", (evento) => {
        if (evento.repeat || !teclaDeJuego(evento)) return;
        botones.find((jugada) => jugada.getAttribute("aria-keyshortcuts") === evento.key.toUpperCase())?.click();
      }, mientras);
      tras(segundos * 1000 + MARGEN, () => resolver(null), mientras);
    });
  } finally {
    habilitar(false);
    $("defender").classList.remove("urgente");
  }
}
