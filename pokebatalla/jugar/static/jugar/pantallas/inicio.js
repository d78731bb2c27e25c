// The first screen: what is due, what is new today, the team, and each way into a battle.

import { contar, nombreDeEquipo, rotulo } from "../../batallas/nombres.js";
import { insignia } from "../../batallas/piezas.js";
import { ajustado, boton, enlace, icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { almacen, juego } from "../estado.js";
import { leerHoy } from "../hoy.js";
import { pantalla, repintar } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { orden } from "../servidor.js";
import { actualizar } from "../situacion.js";
import { selectorDeVariante, varianteElegida } from "../variante.js";
import { abrirSobre, dibujoDeSobre } from "./sobre.js";
import { loQueToca } from "./tareas.js";

/** @import { Hoy } from "mensajes" */

const TAMANO_DE_EQUIPO = 3;

/** @typedef {{titulo: string, detalle: string, ruta: string, icono: string}} Acceso */

/** @type {(() => Acceso)[]} */
const ajenos = [];
/** @type {Acceso[]} */
const ACCESOS = [
  { titulo: "Retar", detalle: "A alguien en línea", ruta: "gente", icono: "gente" },
  { titulo: "Salas", detalle: "Invita a alguien", ruta: "salas", icono: "sala" },
  { titulo: "Mirar", detalle: "Batallas en vivo", ruta: "en-vivo", icono: "mirar" },
  { titulo: "Historial", detalle: "Tus repeticiones", ruta: "historial", icono: "reloj" },
];

/** @type {Acceso} */
const TAREAS_ANTERIORES = {
  titulo: "Tareas",
  detalle: "Las anteriores",
  ruta: "tareas",
  icono: "diana",
};

/** @type {Acceso} */
const TALLER = { titulo: "Taller", detalle: "Programa un bot", ruta: "", icono: "codigo" };

/** @param {() => Acceso} acceso Gives a card for the first screen, ahead of the game's own. */
export function enInicio(acceso) {
  ajenos.push(acceso);
}

function bienvenida() {
  return crear(
    "section",
    { class: "portada bienvenida" },
    dibujoDeSobre("basico"),
    crear("h2", {}, juego.sobres ? "Tu primer sobre es gratis" : "Te faltan Pokémon"),
    crear(
      "p",
      {},
      juego.sobres
        ? "Dentro está tu primer equipo."
        : "Un equipo lleva tres. Con las reglas Espejo te los prestan.",
    ),
    juego.sobres
      ? boton("Abrir el sobre", () => abrirSobre(), "primario grande")
      : enlace("Ir a la tienda", "tienda", "boton primario"),
  );
}

async function equipoActual() {
  const { equipo } = juego;
  const pokemon =
    equipo?.pokemon ??
    (await orden("inventario", [], { orden: "fuerza", pagina: 1 })).pokemon.slice(
      0,
      TAMANO_DE_EQUIPO,
    );
  const miembros = pokemon.map((uno) =>
    crear(
      "li",
      { "data-tipo": uno.tipos[0] },
      insignia(uno),
      ajustado(rotulo(uno.especie)),
      crear("small", {}, `Nv. ${uno.nivel}`),
    ),
  );
  let nombre = equipo ? nombreDeEquipo(equipo.nombre ?? "Tu equipo") : "Tus tres mejores";
  if (equipo?.completo === false) nombre = `${nombre}: incompleto`;
  if (varianteElegida().prestada) nombre = "Te prestan el equipo";
  return crear(
    "section",
    { class: `portada ${varianteElegida().prestada ? "prestada" : ""}`, "aria-label": "Tu equipo" },
    crear("ul", { class: "alineacion" }, ...miembros),
    crear("footer", {}, crear("b", {}, nombre), enlace("Cambiar", "equipos", "boton chico")),
  );
}

/** @param {string} variante A search in progress moves to its queue. */
async function elegirReglas(variante) {
  if (juego.busqueda) await orden("buscar_batalla", [], { variante });
  almacen.poner({ variante });
  await (juego.busqueda ? actualizar() : repintar());
}

function combatir() {
  const buscar = async () => {
    await orden("buscar_batalla", [], { variante: varianteElegida().nombre });
    await actualizar();
  };
  const niveles = PAGINA.dificultades.map((dificultad) =>
    boton(
      rotulo(dificultad),
      () => orden("practicar", [dificultad], { variante: varianteElegida().nombre }),
      "",
      {
        "aria-label": `Practicar: ${rotulo(dificultad).toLowerCase()}`,
      },
    ),
  );
  const buscando = juego.situacion === "buscando";
  return crear(
    "section",
    { class: "combatir", "aria-label": "Combatir" },
    selectorDeVariante(varianteElegida().nombre, elegirReglas),
    boton(
      [icono("rayo"), buscando ? "Buscando rival…" : "Buscar rival"],
      buscar,
      "primario grande",
      {
        "aria-disabled": buscando && "true",
        "data-clave": "buscar",
      },
    ),
    crear("div", { class: "practica" }, crear("h2", {}, "Practicar con un bot"), ...niveles),
  );
}

/** @param {Acceso} acceso */
function tarjetaDeAcceso({ titulo, detalle, ruta, icono: nombre }) {
  return enlace(
    [icono(nombre), crear("b", {}, titulo), crear("small", {}, detalle)],
    ruta,
    "acceso",
  );
}

/** @param {Hoy} hoy */
function loDeHoy({ problema, ruta }) {
  /** @type {(titulo: string, detalle: string, destino: string, nuevo: boolean) => HTMLElement} */
  const tarjeta = (titulo, detalle, destino, nuevo) => {
    const una = enlace([crear("b", {}, titulo), crear("small", {}, detalle)], destino, "acceso");
    una.toggleAttribute("data-nuevo", nuevo);
    return una;
  };
  const intentado = problema.resuelto ? "✓ Resuelto" : "Intentado";
  const etapas = `${ruta.etapa} de ${ruta.etapas}`;
  const andada = ruta.estado === "terminada" ? `Fin: ${etapas}` : `Llevas ${etapas}`;
  return crear(
    "nav",
    { class: "de-hoy", "aria-label": "Para hoy" },
    tarjeta(
      "Problema",
      problema.intentado ? intentado : "del día",
      "problema/hoy",
      !problema.intentado,
    ),
    tarjeta(
      "Ruta",
      ruta.estado === "sin_empezar" ? "del día" : andada,
      "ruta",
      ruta.estado !== "terminada",
    ),
    tarjeta("Aprender", "Lecciones", "aprender", false),
  );
}

pantalla("", {
  titulo: "Jugar",
  async pintar() {
    const novato = juego.pokemon < TAMANO_DE_EQUIPO;
    const [hoy, portada] = await Promise.all([leerHoy(), novato ? bienvenida() : equipoActual()]);
    const tareas = loQueToca(hoy);
    const sobres = {
      titulo: "Sobres",
      detalle: `${contar(juego.sobres, "sobre")} sin abrir`,
      ruta: "tienda",
      icono: "tienda",
    };
    const ofertas = {
      titulo: "Intercambios",
      detalle: contar(juego.intercambios, "oferta"),
      ruta: "intercambios",
      icono: "cambio",
    };
    const todos = [
      ...(juego.sobres && !novato ? [sobres] : []),
      ...(juego.intercambios ? [ofertas] : []),
      ...ajenos.map((acceso) => acceso()),
      ...(!tareas && (hoy.tareas.length || hoy.hay_anteriores) ? [TAREAS_ANTERIORES] : []),
      ...ACCESOS,
    ];
    const taller = tarjetaDeAcceso(TALLER);
    taller.setAttribute("href", "/taller/");
    // A newcomer's first step is the pack, so nothing but homework comes before it.
    const principal = novato
      ? [portada, combatir(), loDeHoy(hoy)]
      : [loDeHoy(hoy), portada, combatir()];
    return [
      tareas,
      ...principal,
      crear(
        "nav",
        { class: "accesos", "aria-label": "Más" },
        ...todos.map(tarjetaDeAcceso),
        taller,
      ),
    ];
  },
});
