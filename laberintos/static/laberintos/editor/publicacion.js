// The «Publicar» button. It says what the server holds, and never what was only asked for.

import { avisar } from "../../nucleo/dom.js";
import { jugable } from "./documento.js";

/**
 * @typedef {{publicado: boolean}} Laberinto
 * @typedef {{laberinto: Laberinto | null, guardado: Laberinto | null, percance: Error | null}} Ficha
 * @typedef {object} Taller The part of taller.js that is used here.
 * @property {Ficha | null} ficha
 * @property {(oyente: () => void) => void} alCambiar
 * @property {(rotulo: string, cambio: (laberinto: Laberinto) => void) => void} editar
 */

/** @param {Ficha} ficha */
const enCamino = ({ laberinto, guardado }) =>
  Boolean(laberinto?.publicado) !== Boolean(guardado?.publicado);

/**
 * @param {Taller} taller
 * @param {import("./guardado.js").Guardado} guardado
 * @param {() => {ganable: boolean | null} | null} analisis
 */
export function montarPublicacion(taller, guardado, analisis) {
  const boton = /** @type {HTMLButtonElement} */ (document.getElementById("publicar"));
  /** @type {Map<Ficha, {publicado: boolean, texto: string}>} What to say once each is confirmed. */
  const encargos = new Map();

  function pintar() {
    const { ficha } = taller;
    const laberinto = ficha?.laberinto;
    boton.disabled = !laberinto || !jugable(laberinto);
    const esperando = ficha !== null && !boton.disabled && enCamino(ficha);
    const [reposo, espera] = laberinto?.publicado
      ? ["Despublicar", "Publicando…"]
      : ["Publicar", "Despublicando…"];
    boton.ariaDisabled = String(esperando);
    boton.textContent = esperando ? espera : reposo;
    boton.classList.toggle("primario", !laberinto?.publicado);
  }

  function confirmar() {
    for (const [ficha, { publicado, texto }] of encargos) {
      if (enCamino(ficha)) continue;
      encargos.delete(ficha);
      if (ficha.guardado?.publicado === publicado) avisar(texto, publicado ? "exito" : "");
    }
    pintar();
  }

  /** @param {boolean} publicado */
  function anuncio(publicado) {
    if (!publicado) return "Vuelve a ser un borrador. Quien ya lo empezó puede terminarlo.";
    if (analisis()?.ganable === false)
      return "Publicado, aunque no tiene solución: nadie podrá salir.";
    return "Publicado. Lo que cambies desde ahora valdrá para las partidas nuevas.";
  }

  taller.alCambiar(pintar);
  guardado.addEventListener("cambio", confirmar);
  boton.addEventListener("click", async () => {
    const { ficha } = taller;
    if (!ficha?.laberinto || enCamino(ficha)) return;
    const publicado = !ficha.laberinto.publicado;
    const verbo = publicado ? "publicar" : "despublicar";
    encargos.set(ficha, { publicado, texto: anuncio(publicado) });
    taller.editar(verbo, (laberinto) => Object.assign(laberinto, { publicado }));
    await guardado.guardar();
    if (ficha.percance) avisar(`Todavía no se pudo ${verbo}. ${ficha.percance.message}`, "error");
  });
}
