// Where the player stands, as `estado` last told it: coins, packs, team, room and offers.

import { alEvento, emitir, orden } from "./servidor.js";

/** @type {import("./tipos.js").Situacion} */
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

for (const nombre of ["sesion", "inicio", "fin", "sala", "reto", "intercambio"]) {
  // It fails only if the session ends first, and the next one asks again.
  alEvento(nombre, () => actualizar().catch(() => {}));
}
alEvento("salida", () => Object.assign(situacion, VACIA));
