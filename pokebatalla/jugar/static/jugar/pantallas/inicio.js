// The first screen: the team, the rules, and each way into a battle.

import { contar, nombreDeEquipo, rotulo } from "../../batallas/nombres.js";
import { insignia } from "../../batallas/piezas.js";
import { ajustado, boton, enlace, icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { almacen, juego } from "../estado.js";
import { pantalla, repintar } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { orden } from "../servidor.js";
import { actualizar } from "../situacion.js";
import { selectorDeVariante, varianteElegida } from "../variante.js";
import { abrirSobre, dibujoDeSobre } from "./sobre.js";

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

pantalla("", {
  titulo: "Jugar",
  async pintar() {
    const novato = juego.pokemon < TAMANO_DE_EQUIPO;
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
      ...ACCESOS,
    ];
    return [
      novato ? bienvenida() : await equipoActual(),
      combatir(),
      crear("nav", { class: "accesos", "aria-label": "Más" }, ...todos.map(tarjetaDeAcceso)),
    ];
  },
});
