// Keeps the store true: it asks the server again whenever an event says that something changed.

import { aprenderCatalogo } from "../batallas/nombres.js";
import { avisar } from "../nucleo/dom.js";
import { almacen, juego, situacionVacia } from "./estado.js";
import { alEvento, orden } from "./servidor.js";

const CAMPOS = Object.keys(situacionVacia());

/**
 * Asks again, and has the screen redrawn. News does it within a second of any change. Await it
 * after a command only if the next step reads the store, or to show the result at once.
 */
export async function actualizar() {
  const campos = Object.entries(await orden("estado")).filter(([campo]) => CAMPOS.includes(campo));
  almacen.poner({ ...Object.fromEntries(campos), lecturas: juego.lecturas + 1 });
}

/**
 * Calls back after each `actualizar`.
 * @param {() => unknown} oyente
 * @param {AbortSignal} [senal] Stops the calls.
 */
export function alActualizar(oyente, senal) {
  almacen.observar(["lecturas"], () => enSilencio(oyente), senal);
}

/**
 * For a read that the player did not ask for. If it is refused, or the session ends first, the
 * screen stays as it was until the next change.
 * @param {() => unknown} leer
 */
export async function enSilencio(leer) {
  try {
    await leer();
  } catch (fallo) {
    if (!(/** @type {{error?: string}} */ (fallo).error)) reportError(fallo);
  }
}

async function releerElCatalogo() {
  const [{ especies, movimientos, sobres }, pokedex] = await Promise.all([
    orden("rotulos"),
    orden("pokedex"),
  ]);
  aprenderCatalogo({ ...movimientos, ...especies, ...sobres }, pokedex.especies);
}

// No event tells what changed while the page was away.
alEvento("sesion", () =>
  enSilencio(async () => {
    const { sala, busqueda } = juego;
    await Promise.all([releerElCatalogo(), orden("novedades")]);
    await actualizar();
    if (juego.situacion !== "libre") return;
    if (sala) avisar("Saliste de la sala al perder la conexión. Entra en otra, o crea una.");
    if (busqueda) avisar("Tu búsqueda se cortó con la conexión. Busca rival otra vez.");
  }),
);
alEvento("novedad", ({ temas }) =>
  enSilencio(async () => {
    const conNombres = temas.includes("catalogo") || temas.includes("tienda");
    if (conNombres) await releerElCatalogo();
    if (conNombres || temas.includes("cuenta")) await actualizar();
  }),
);
// These come up to half a second before their news.
for (const nombre of ["inicio", "fin", "sala", "reto", "intercambio"]) {
  alEvento(nombre, () => enSilencio(actualizar));
}
