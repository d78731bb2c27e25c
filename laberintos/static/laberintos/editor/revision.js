// The last column: the live map, what the solver says, and trying the maze out.

import { avisar, crear } from "../../nucleo/dom.js";
import { crearMapa } from "../mapa.js";
import { rellenar } from "../piezas.js";
import { jugable, puertas } from "./documento.js";
import { hallazgo, informe } from "./informe.js";
import { probar } from "./prueba.js";
import { enviar } from "./servidor.js";

const PAUSA = 150;
const REINTENTO = 3000;

/** Only what the solver looks at, so that typing a description asks it nothing. */
function esqueleto({ inicial, final, objetos, habitaciones }) {
  return {
    ...{ nombre: "Borrador", inicial, final, objetos: objetos.map(({ nombre }) => ({ nombre })) },
    habitaciones: habitaciones.map(({ nombre, acciones }) => ({ nombre, acciones })),
  };
}

/** Returns a function that gives the analysis of the maze on screen, if it has come. */
export function montarRevision(taller) {
  const [panel, botonDeProbar] = ["analisis", "probar"].map((id) => document.getElementById(id));
  const botonDeAmpliar = document.getElementById("ampliar");
  const ampliar = (si) => {
    botonDeAmpliar.textContent = botonDeAmpliar.parentElement.classList.toggle("ampliada", si) ? "Reducir" : "Ampliar";
  };
  const elegir = (id) => {
    ampliar(false);
    taller.elegir(taller.ficha, id - 1);
  };
  const pintarMapa = crearMapa(document.getElementById("mapa"), elegir);
  let ultimo = {}; // The latest answer, with the maze and the question that it belongs to.
  let mostrado, plazo, enMarcha;

  const pregunta = () => taller.laberinto && jugable(taller.laberinto) && JSON.stringify(esqueleto(taller.laberinto));
  const vigente = () => (ultimo.pregunta === pregunta() ? ultimo.analisis : null);

  // One search at a time: edits made meanwhile are answered together by the next.
  async function analizar() {
    const [hecha, { ficha }] = [pregunta(), taller];
    if (enMarcha || !hecha || vigente()) return;
    enMarcha = true;
    try {
      ultimo = { ficha, pregunta: hecha, analisis: await enviar("POST", "analizar", { laberinto: JSON.parse(hecha) }) };
    } catch (error) {
      ultimo = { ficha, error };
    }
    enMarcha = false;
    pintar(ultimo.error ? REINTENTO : 0);
  }

  function contenido(laberinto) {
    if (!laberinto) return [];
    if (!jugable(laberinto)) {
      const faltan = ["inicial", "final"].filter((marca) => !laberinto[marca]).join(" y una como ");
      return hallazgo("duda", "Es un borrador", `Para analizarlo, probarlo y publicarlo, marca una habitación como ${faltan}.`);
    }
    if (vigente()) return informe(vigente(), laberinto, (jugadas) => probar(taller.laberinto, jugadas));
    if (ultimo.error) return hallazgo("duda", "No se pudo analizar", ultimo.error.mensaje);
    return crear("p", { class: "tenue" }, "Analizando…");
  }

  function pintar(pausa) {
    const { laberinto } = taller;
    const [actual, analisis] = [pregunta(), vigente()];
    const esperando = Boolean(actual) && !analisis;
    // While a new answer comes, the last one about this maze stays, dimmed, so nothing jumps.
    const conservar = esperando && ultimo.analisis && ultimo.ficha === taller.ficha && mostrado === ultimo.analisis;
    if (!conservar && (!analisis || analisis !== mostrado)) {
      const abiertos = [...panel.querySelectorAll("details[open]")].map(({ className }) => className);
      rellenar(panel, contenido(laberinto));
      for (const detalle of panel.querySelectorAll("details")) detalle.open = abiertos.includes(detalle.className);
      mostrado = analisis;
    }
    panel.inert = Boolean(conservar);
    panel.ariaBusy = esperando;
    botonDeProbar.disabled = !actual;
    trazar(laberinto, analisis?.inalcanzables ?? []);
    clearTimeout(plazo);
    if (esperando) plazo = setTimeout(analizar, pausa);
  }

  function trazar(laberinto, inalcanzables) {
    botonDeAmpliar.hidden = !laberinto?.habitaciones.length;
    if (botonDeAmpliar.hidden) ampliar(false);
    if (!laberinto) return pintarMapa([], []);
    const ids = new Map(laberinto.habitaciones.map(({ nombre }, n) => [nombre, n + 1]));
    const salas = [...ids].map(([nombre, id]) => {
      const rasgos = {
        elegible: true,
        inicial: nombre === laberinto.inicial,
        final: nombre === laberinto.final,
        actual: id === taller.puesto + 1,
        inalcanzable: inalcanzables.includes(id),
      };
      const clases = Object.keys(rasgos).filter((rasgo) => rasgos[rasgo]);
      return { id, nombre, clases, nota: rasgos.inalcanzable ? "no se puede llegar" : "" };
    });
    salas.sort((una, otra) => otra.clases.includes("inicial") - una.clases.includes("inicial"));
    pintarMapa(salas, puertas(laberinto).map(({ habitacion, ir, llaves }) => ({ desde: ids.get(habitacion.nombre), hasta: ids.get(ir), llaves })));
  }

  taller.alCambiar(() => pintar(PAUSA));
  taller.addEventListener("despublicado", () => avisar("Sin habitación inicial y final no se puede jugar: vuelve a ser un borrador."));
  botonDeAmpliar.addEventListener("click", () => ampliar());
  addEventListener("keydown", ({ key }) => key === "Escape" && ampliar(false));
  botonDeProbar.addEventListener("click", () => probar(taller.laberinto));
  return vigente;
}
