// Wires the editor together. The address's fragment holds the selection, so a reload keeps it.

import { informar, ofrecerInstalacion } from "../piezas.js";
import { montarBarra } from "./barra.js";
import { Guardado } from "./guardado.js";
import { montarHabitaciones } from "./habitaciones.js";
import { montarLaberintos } from "./laberintos.js";
import { montarPublicacion } from "./publicacion.js";
import { montarRevision } from "./revision.js";
import { Taller } from "./taller.js";

const taller = new Taller();
const guardado = new Guardado(taller);
const pedido = new URLSearchParams(location.hash.slice(1));

montarBarra(taller, guardado);
montarLaberintos(taller, guardado);
montarHabitaciones(taller);
montarPublicacion(taller, guardado, montarRevision(taller));
ofrecerInstalacion(document.getElementById("instalar"));

taller.alCambiar(({ tecleando }) => {
  if (tecleando) return;
  const sitio = taller.laberinto && new URLSearchParams({ laberinto: taller.ficha.clave, habitacion: taller.puesto + 1 });
  history.replaceState(null, "", sitio ? `#${sitio}` : location.pathname);
});

try {
  await guardado.traer();
  const ficha = taller.fichas.find(({ clave }) => clave === pedido.get("laberinto"));
  if (!taller.ficha) taller.elegir(ficha ?? null, pedido.get("habitacion") - 1);
} catch ({ mensaje }) {
  informar("No se pudieron cargar los laberintos", `${mensaje} Recarga la página.`);
}

// Coming back to the window is when someone else's changes are likeliest. A failure can wait.
addEventListener("focus", () => guardado.traer().catch(() => {}));
