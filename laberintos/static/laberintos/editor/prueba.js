// "Probar": plays the draft as it is on screen. The server replays the moves and stores nothing.

import { crear } from "../../nucleo/dom.js";
import { boton, dialogo } from "../piezas.js";
import { Sala } from "../sala.js";
import { enviar } from "./servidor.js";

/** With a `guion`, a way found by the solver, one button plays its next step. */
export function probar(laberinto, guion = []) {
  let jugadas = [];
  const pedir = (lista, pista = false) => enviar("POST", "probar", { laberinto, jugadas: lista, pista });
  const llegarA = async (lista) => {
    const partida = await pedir(lista);
    if (partida.resultado !== "nada") jugadas = lista;
    return partida;
  };
  const saltar = (lista) => sala.intentar(async () => sala.pintar(await llegarA(lista)));
  const siguiente = boton("", () => saltar(guion.slice(0, jugadas.length + 1)), "chico primario", { hidden: true, "data-repetible": true });
  const atras = boton("Un paso atrás", () => saltar(jugadas.slice(0, -1)), "chico", { "data-repetible": true });
  const sala = new Sala({
    jugar: (jugada) => llegarA([...jugadas, jugada]),
    ver: () => pedir(jugadas),
    pista: () => pedir(jugadas, true),
    alPintar() {
      const enElGuion = jugadas.every(({ verbo, id }, n) => guion[n]?.verbo === verbo && guion[n].id === id);
      const paso = enElGuion && guion[jugadas.length];
      siguiente.hidden = !paso;
      siguiente.textContent = paso ? `Siguiente: ${paso.nombre}` : "";
      atras.disabled = !jugadas.length;
    },
  });
  saltar([]);
  return dialogo(`Prueba de «${laberinto.nombre}»`, (cerrar) => [
    crear(
      "div",
      { class: "encabezado" },
      siguiente,
      crear("span", { class: "tenue nota" }, "No cuenta para el historial ni da monedas."),
      sala.marcador,
      atras,
      boton("Reiniciar", () => saltar([]), "chico"),
      sala.botonDePista,
      boton("Cerrar", () => cerrar(), "chico discreto"),
    ),
    sala.elemento,
  ], "prueba noche");
}
