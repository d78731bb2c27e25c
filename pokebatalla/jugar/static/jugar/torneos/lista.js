// The list of tournaments, and holding a new one.

import { rotulo } from "../../batallas/nombres.js";
import { boton, dialogo, enlace, formulario, selector, vacio } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { cerrado, comoVa, condiciones } from "../../torneos/textos.js";
import { A_MENUDO, ir, pantalla } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { orden } from "../servidor.js";

/** @import { ResumenDeTorneo } from "mensajes" */

/** @type {Record<string, string>} */
const SISTEMAS = {
  suizo: "Suizo: todos juegan siempre",
  eliminatoria: "Eliminatoria: si pierdes, sales",
  continuo: "Continuo: contra reloj",
};

/**
 * @param {string} nombre
 * @param {string} titulo
 * @param {[string, string][]} opciones
 * @param {string} elegida
 * @param {(valor: string) => void} [alElegir]
 */
function eleccion(nombre, titulo, opciones, elegida, alElegir) {
  const campo = selector(titulo, opciones, elegida, alElegir);
  campo.querySelector("select").name = nombre;
  return campo;
}

/** @type {(valores: number[], unidad: string) => [string, string][]} */
const cifras = (valores, unidad) => valores.map((valor) => [`${valor}`, `${valor} ${unidad}`]);

function organizar() {
  const rondas = eleccion(
    "rondas",
    "Rondas",
    [["", "Auto"], ...cifras([2, 3, 4, 5, 6, 7, 9], "")],
    "",
  );
  const minutos = eleccion("minutos", "Duración", cifras([5, 10, 15, 20, 30, 45], "min"), "10");
  const pausa = eleccion("pausa", "Pausa", cifras([0, 5, 15, 30, 60], "s"), "15");
  /** @param {string} sistema */
  const ajustar = (sistema) => {
    const valen = [sistema === "suizo", sistema === "continuo", sistema !== "continuo"];
    [rondas, minutos, pausa].forEach((campo, n) => {
      campo.hidden = campo.querySelector("select").disabled = !valen[n];
    });
  };
  ajustar("suizo");
  const crearlo = async (/** @type {Record<string, string>} */ { nombre, ...opciones }) => {
    const { id_torneo } = await orden("crear_torneo", [nombre], opciones);
    ir(`torneo/${id_torneo}`);
  };
  const nombre = crear("input", {
    name: "nombre",
    maxlength: 60,
    required: true,
    autocomplete: "off",
  });
  /** @type {[string, string][]} */
  const variantes = PAGINA.variantes.map((una) => [
    una.nombre,
    rotulo(una.nombre) + (una.prestada ? ": con Pokémon prestados" : ""),
  ]);
  dialogo(
    "Torneo nuevo",
    formulario(
      "pila",
      crearlo,
      crear("label", { class: "campo" }, "Nombre", nombre),
      eleccion("sistema", "Sistema", Object.entries(SISTEMAS), "suizo", ajustar),
      eleccion("variante", "Reglas", variantes, "espejo"),
      crear(
        "div",
        { class: "tiempos-del-torneo" },
        rondas,
        minutos,
        eleccion("tiempo_turno", "Por turno", cifras([10, 20, 30, 45, 120], "s"), "20"),
        pausa,
      ),
      crear("button", { class: "boton primario", type: "submit" }, "Crear"),
    ),
  );
}

/**
 * @param {ResumenDeTorneo} torneo
 * @param {boolean} esSuyo
 */
function fila(torneo, esSuyo) {
  const ver = enlace(
    "Ver",
    `torneo/${torneo.id_torneo}`,
    `boton chico ${cerrado(torneo) ? "" : "primario"}`,
  );
  ver.setAttribute("aria-label", `Ver ${torneo.nombre}`);
  return crear(
    "li",
    { "aria-current": esSuyo && "true" },
    crear(
      "div",
      {},
      crear("b", {}, torneo.nombre),
      crear("small", {}, `${comoVa(torneo)} · ${condiciones(torneo)}`),
    ),
    ver,
  );
}

pantalla("torneos", {
  titulo: "Torneos",
  volver: "",
  cada: A_MENUDO,
  async pintar({ consulta }) {
    if (consulta.has("nuevo")) {
      consulta.delete("nuevo");
      history.replaceState(null, "", "#/torneos");
      organizar();
    }
    /** @type {{torneos: ResumenDeTorneo[], tuyo: number | null}} */
    const { torneos, tuyo } = await orden("torneos");
    const nuevo = boton("Organizar un torneo", organizar, torneos.length ? "" : "primario");
    if (!torneos.length)
      return [vacio("No hay torneos", "Organiza uno, e invita con su código QR.", nuevo)];
    const filas = torneos.map((torneo) => fila(torneo, torneo.id_torneo === tuyo));
    return [crear("p", {}, nuevo), crear("ul", { class: "filas" }, ...filas)];
  },
});
