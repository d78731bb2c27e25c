// A battle of the ring in the replay's arena, with its controls. It needs `arena.css`.

import { Arena } from "../batallas/arena.js";
import { desenlace, pasos } from "../batallas/guion.js";
import { TIPOS_DE_ESPECIE } from "../batallas/nombres.js";
import { Reproductor } from "../batallas/reproductor.js";
import { crear } from "../nucleo/dom.js";

/**
 * Fills `raiz`, and returns the player, at the opening position.
 * @param {HTMLElement} raiz
 * @param {{jugadores: string[], turnos: object[], fin: object}} contada From `repeticion.contar`.
 * @param {object} opciones
 * @param {(jugador: string) => string} [opciones.nombrar]
 * @param {(reproductor: any) => void} [opciones.alCambiar]
 * @param {AbortSignal} [opciones.senal] Stops it.
 * @returns {any}
 */
export function reproducir(raiz, contada, { nombrar = (jugador) => jugador, alCambiar, senal }) {
  const cronica = {
    ...contada,
    rotulos: {},
    rotulos_de_jugadores: contada.jugadores.map(nombrar),
    tipos: TIPOS_DE_ESPECIE,
  };
  const arena = crear("div", { class: "arena" });
  const leyenda = crear("p", { class: "leyenda", role: "status" });
  const reproductor = new Reproductor(cronica, new Arena(arena, cronica), {
    alCambiar: pintar,
    alNarrar: (/** @type {{texto: string}} */ { texto }) => leyenda.replaceChildren(texto),
  });
  /** @type {(texto: string, onclick: () => void, nombre?: string) => HTMLElement} */
  const mando = (texto, onclick, nombre) =>
    crear("button", { class: "boton chico", "aria-label": nombre, title: nombre, onclick }, texto);
  const marcha = mando("", () => reproductor.alternar());
  const barra = crear("input", {
    type: "range",
    max: reproductor.ultimo,
    "aria-label": "Turno",
    oninput: () => reproductor.ir(barra.valueAsNumber),
  });
  marcha.classList.add("primario");

  function pintar() {
    const { posicion, actuando, terminada, enMarcha } = reproductor;
    barra.value = posicion;
    marcha.textContent = enMarcha ? "Pausar" : terminada ? "Repetir" : "Reproducir";
    if (!actuando) {
      const frases = pasos(cronica, posicion).map((/** @type {any} */ { texto }) => texto);
      leyenda.textContent = (terminada ? Object.values(desenlace(cronica)) : frases).join(" ");
    }
    alCambiar?.(reproductor);
  }

  raiz.classList.add("visor", "noche");
  raiz.replaceChildren(
    arena,
    crear(
      "div",
      { class: "fila", style: "gap: 0.5rem; padding: 0.6rem; justify-content: center" },
      mando("←", () => reproductor.ir(reproductor.posicion - 1), "Turno anterior"),
      marcha,
      mando("→", () => reproductor.ir(reproductor.posicion + 1), "Turno siguiente"),
      barra,
    ),
    leyenda,
  );
  barra.style.flex = "1 1 8rem";
  senal?.addEventListener("abort", () => reproductor.ir(reproductor.posicion));
  reproductor.ir(0);
  return reproductor;
}
