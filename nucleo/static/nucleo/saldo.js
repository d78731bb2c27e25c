// Keeps the header's name and coins true on a page that is played for long. It only listens, so
// the player's session in the Pokémon game stays where it is.

import { Conexion } from "./conexion.js";
import { alCambiar, cuenta, refrescar, tokenDeSesion } from "./sesion.js";

const TIC = 2500;
let escuchado = "";

const conexion = new Conexion([], {
  tic: TIC,
  async saludar(pedir) {
    escuchado = tokenDeSesion();
    // If the token is dead, `refrescar` signs out.
    await pedir(`novedades ${escuchado}`).finally(refrescar);
  },
  alEvento({ temas }) {
    if (escuchado !== tokenDeSesion()) escuchar();
    else if (temas?.includes("cuenta")) refrescar();
  },
  alCambiar() {},
});

function escuchar() {
  conexion.cerrar();
  if (cuenta()) conexion.abrir();
}

alCambiar(escuchar);
addEventListener("pagehide", () => conexion.cerrar());
addEventListener("pageshow", ({ persisted }) => persisted && escuchar());
escuchar();
