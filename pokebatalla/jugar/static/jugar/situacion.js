// Where the player stands, as `estado` last told it: coins, packs, team, room and offers.

import { avisar } from "../nucleo/dom.js";
import { alEvento, emitir, orden } from "./servidor.js";

/** @type {import("mensajes").Situacion} */
const VACIA = {
  situacion: "libre",
  usuario: "",
  monedas: 0,
  sobres: 0,
  pokemon: 0,
  equipos: [],
  equipo: null,
  sala: null,
  retos: [],
  variante_de_retos: {},
  intercambios: 0,
};

export const situacion = { ...VACIA };

/** Asks again, and tells the listeners of `situacion`. Call it after a command that changes it. */
export async function actualizar() {
  Object.assign(situacion, await orden("estado"));
  emitir({ evento: "situacion" });
}

// The server waits only so long for whoever is away, and no event tells them that it gave up.
alEvento("sesion", async () => {
  const antes = { ...situacion };
  await actualizar().catch(() => {});
  if (!situacion.usuario || situacion.situacion !== "libre") return;
  if (antes.sala) avisar("Saliste de la sala al perder la conexión. Entra en otra, o crea una.");
  if (antes.situacion === "buscando")
    avisar("Tu búsqueda se cortó con la conexión. Busca rival otra vez.");
});
for (const nombre of ["inicio", "fin", "sala", "reto", "intercambio"]) {
  // It fails only if the session ends first, and the next one asks again.
  alEvento(nombre, () => actualizar().catch(() => {}));
}
alEvento("salida", () => Object.assign(situacion, VACIA));
