// The list of tournaments, and holding a new one.

import { rotulo } from "../../batallas/nombres.js";
import { boton, dialogo, enlace, formulario, selector, vacio } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { planearEn } from "../../torneos/plan.js";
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

/**
 * @param {string} name
 * @param {string} titulo
 * @param {string} [placeholder]
 */
function numero(name, titulo, placeholder = "") {
  const atributos = { name, placeholder, inputmode: "numeric", maxlength: 4, autocomplete: "off" };
  return crear("label", { class: "campo" }, crear("span", {}, titulo), crear("input", atributos));
}

function organizar() {
  const rondas = numero("rondas", "Rondas", "Auto");
  const minutos = numero("minutos", "Emparejar", "10 min");
  const liga = crear(
    "label",
    { class: "opcion" },
    crear("input", { type: "checkbox", name: "liga", value: "si" }),
    " Liga: parar tras cada ronda",
  );
  /** @param {string} sistema */
  const ajustar = (sistema) => {
    const valen = [sistema === "suizo", sistema === "continuo", sistema !== "continuo"];
    [rondas, minutos, liga].forEach((campo, n) => {
      campo.hidden = campo.querySelector("input").disabled = !valen[n];
    });
  };
  ajustar("suizo");
  /** @param {Record<string, string>} campos */
  const crearlo = async ({ nombre, disponibles: _, jugadores: __, ...opciones }) => {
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
  const plan = crear("p", { class: "tenue plan", role: "status" });
  const forma = formulario(
    "pila torneo-nuevo",
    crearlo,
    crear("label", { class: "campo" }, "Nombre", nombre),
    eleccion("sistema", "Sistema", Object.entries(SISTEMAS), "suizo", ajustar),
    eleccion("variante", "Reglas", variantes, "espejo"),
    crear(
      "div",
      { class: "tiempos-del-torneo" },
      numero("disponibles", "Minutos"),
      numero("jugadores", "Jugadores", "8"),
      rondas,
      minutos,
    ),
    crear(
      "div",
      { class: "tiempos-del-torneo" },
      numero("limite", "Batalla (s)", "Auto"),
      eleccion("tiempo_turno", "Por turno", cifras([10, 20, 30, 45, 120], "s"), "20"),
      eleccion("pausa", "Pausa", cifras([0, 5, 15, 30, 60], "s"), "15"),
    ),
    liga,
    plan,
    crear("button", { class: "boton primario", type: "submit" }, "Crear"),
  );
  planearEn(forma, plan);
  dialogo("Torneo nuevo", forma);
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
