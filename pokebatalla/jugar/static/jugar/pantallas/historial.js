// The player's past battles, and the ladders.

import { conSigno, contar, jugador, rotulo } from "../../batallas/nombres.js";
import { enlace, vacio } from "../../nucleo/controles.js";
import { crear, fechaLocal } from "../../nucleo/dom.js";
import { A_MENUDO, ir, pantalla } from "../navegacion.js";
import { orden, usuario } from "../servidor.js";
import { selectorDeVariante, varianteElegida, varianteLlamada } from "../variante.js";

/** @import { LineaDeHistorial, Paginado } from "mensajes" */

/** @type {Record<string, string>} */
const CLASES = { victoria: "exito", derrota: "error" };

/**
 * @param {string} ruta
 * @param {Paginado} pagina
 */
export function paginas(ruta, { pagina = 1, paginas: total = 1 }, consulta = "") {
  return (
    total > 1 &&
    crear(
      "nav",
      { class: "paginas", "aria-label": "Páginas" },
      pagina > 1 && enlace("Anterior", `${ruta}/${pagina - 1}${consulta}`, "boton chico"),
      crear("span", {}, `${pagina} de ${total}`),
      pagina < total && enlace("Siguiente", `${ruta}/${pagina + 1}${consulta}`, "boton chico"),
    )
  );
}

/**
 * @param {string} verbo
 * @param {string} ruta
 * @param {number} id
 */
function repaso(verbo, ruta, id) {
  const nombre = `${verbo} la batalla ${id}`;
  return crear("a", { class: "boton chico", href: `#/${ruta}`, "aria-label": nombre }, verbo);
}

/** @param {LineaDeHistorial} linea */
function fila({
  id_batalla: id,
  fecha,
  rival,
  resultado,
  turnos,
  cambio_elo: elo,
  variante,
  proposito,
  anulada,
  repetible,
}) {
  const etiqueta = anulada ? "anulada" : resultado;
  const detalle = [
    proposito === "ruta" ? "Ruta del día" : rotulo(variante),
    contar(turnos, "turno"),
    elo && `${conSigno(elo)} Elo`,
    fechaLocal(fecha),
  ];
  return crear(
    "li",
    {},
    crear(
      "div",
      {},
      crear(
        "b",
        {},
        crear("span", { class: `etiqueta ${CLASES[etiqueta] ?? ""}` }, rotulo(etiqueta)),
        ` ${jugador(rival)}`,
      ),
      crear("small", {}, detalle.filter(Boolean).join(" · ")),
    ),
    repetible &&
      crear(
        "span",
        { class: "repasos" },
        repaso("Ver", `mirar/${id}`, id),
        repaso("Analizar", `analisis/${id}`, id),
      ),
  );
}

pantalla("historial", {
  titulo: "Historial",
  volver: "",
  async pintar({ argumento }) {
    const historial = await orden("historial", [], { pagina: argumento || 1 });
    if (!historial.total)
      return [
        vacio(
          "Aún no combatiste",
          "Cada batalla queda aquí, con su repetición.",
          enlace("Jugar", "", "boton primario"),
        ),
      ];
    return [
      crear("ul", { class: "filas" }, ...historial.batallas.map(fila)),
      paginas("historial", historial),
    ];
  },
});

pantalla("clasificacion", {
  titulo: "Clasificación",
  pestana: "gente",
  volver: "gente",
  cada: A_MENUDO,
  async pintar({ argumento, consulta }) {
    const variante = varianteLlamada(consulta.get("variante") ?? varianteElegida().nombre).nombre;
    const tabla = await orden("clasificacion", [], { pagina: argumento || 1, variante });
    const filas = tabla.clasificacion.map(({ puesto, usuario: quien, elo, victorias, derrotas }) =>
      crear(
        "li",
        { "aria-current": quien === usuario() && "true" },
        crear("span", { class: "cartel puesto" }, puesto),
        crear(
          "div",
          {},
          crear("b", {}, jugador(quien)),
          crear("small", {}, `${contar(victorias, "victoria")} · ${contar(derrotas, "derrota")}`),
        ),
        crear("b", {}, `${elo} Elo`),
      ),
    );
    return [
      selectorDeVariante(variante, (otra) =>
        ir(`clasificacion?variante=${otra}`, { sustituir: true }),
      ),
      filas.length
        ? crear("ol", { class: "filas" }, ...filas)
        : vacio("El primer puesto está libre"),
      paginas("clasificacion", tabla, `?variante=${variante}`),
    ];
  },
});
