// Who is online, and what can be done with each.

import { contar, jugador } from "../../batallas/nombres.js";
import {
  boton,
  dialogo,
  enlace,
  formulario,
  icono,
  reemplazar,
  vacio,
} from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { sondear } from "../../nucleo/sondeo.js";
import { juego } from "../estado.js";
import { botonesDeModeracion } from "../moderacion.js";
import { A_MENUDO, pantalla } from "../navegacion.js";
import { conexion, orden, usuario } from "../servidor.js";
import { actualizar } from "../situacion.js";
import { selectorDeVariante, varianteElegida } from "../variante.js";

/** @typedef {import("mensajes").Respuestas["jugadores"]["jugadores"][number]} Presente */

// The list grows with those who ask for it, so past a few hundred each asks less often.
const ESPERA_POR_JUGADOR = 5;
const MAXIMO_A_LA_VISTA = 60;
/** @type {Record<string, string>} */
const SITUACIONES = {
  libre: "Libre",
  sala: "En una sala",
  buscando: "Busca rival",
  espectando: "Mirando",
  batalla: "En batalla",
};

/** @param {string} rival */
function retar(rival) {
  const enviar = async (/** @type {Record<string, string>} */ { variante }) => {
    await orden("retar", [rival], { variante });
    caja.close();
    await actualizar();
  };
  const caja = dialogo(
    `Retar a ${jugador(rival)}`,
    formulario(
      "pila",
      enviar,
      selectorDeVariante(varianteElegida().nombre),
      crear("button", { class: "boton primario", type: "submit" }, "Enviar el reto"),
    ),
  );
}

/** @param {string} otro */
function masOpciones(otro) {
  dialogo(
    jugador(otro),
    enlace("Proponer un intercambio", `intercambiar/${encodeURIComponent(otro)}`),
    crear(
      "a",
      { class: "boton", href: `/entrenadores/@${encodeURIComponent(otro)}/`, target: "_blank" },
      "Ver su página",
    ),
    crear("div", { class: "acciones" }, ...botonesDeModeracion(otro)),
  );
}

/** @param {Presente} presente */
function fila({ usuario: otro, elo, situacion: donde }) {
  const nombre = jugador(otro);
  const ocupado = donde === "sala" || donde === "batalla";
  return crear(
    "li",
    {},
    crear(
      "div",
      {},
      crear("b", {}, nombre),
      crear("small", {}, `${elo} Elo en clásica · ${SITUACIONES[donde] ?? donde}`),
    ),
    !ocupado &&
      boton("Retar", () => retar(otro), "chico primario", {
        "aria-label": `Retar a ${nombre}`,
        "data-clave": otro,
      }),
    boton(icono("mas"), () => masOpciones(otro), "discreto redondo", {
      "aria-label": `Más sobre ${nombre}`,
      "data-clave": `más ${otro}`,
    }),
  );
}

/** @param {string} texto */
function plegar(texto) {
  return texto.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

pantalla("gente", {
  titulo: "Gente",
  pestana: "gente",
  async pintar({ senal, alCambiar }) {
    /** @type {Presente[]} */
    let otros = [];
    const buscador = crear("input", {
      type: "search",
      placeholder: "Buscar por nombre",
      "aria-label": "Buscar por nombre",
    });
    const lista = crear("section", { class: "pila", tabindex: -1 });
    const pintar = () => {
      const hallados = otros.filter((otro) => otro.usuario.includes(plegar(buscador.value)));
      buscador.hidden = otros.length < 8 && !buscador.value;
      if (!otros.length)
        return reemplazar(
          lista,
          vacio(
            "No hay nadie más",
            "Invita a alguien a una sala.",
            enlace("Ir a las salas", "salas", "boton primario"),
          ),
        );
      reemplazar(
        lista,
        crear("h2", {}, `${otros.length} en línea`),
        crear("ul", { class: "filas" }, ...hallados.slice(0, MAXIMO_A_LA_VISTA).map(fila)),
        hallados.length > MAXIMO_A_LA_VISTA &&
          crear(
            "p",
            { class: "tenue" },
            `Y ${hallados.length - MAXIMO_A_LA_VISTA} más. Busca por su nombre.`,
          ),
        !hallados.length && crear("p", { class: "tenue" }, "Nadie en línea se llama así."),
      );
    };
    const botonera = crear("p", { class: "botonera" });
    const preguntar = async () => {
      otros = (await orden("jugadores")).jugadores.filter((otro) => otro.usuario !== usuario());
      pintar();
      const ofertas = juego.intercambios
        ? contar(juego.intercambios, "oferta nueva", "ofertas nuevas")
        : "Intercambios";
      reemplazar(
        botonera,
        enlace([icono("cambio"), ofertas], "intercambios"),
        enlace([icono("trofeo"), "Clasificación"], "clasificacion"),
      );
    };
    alCambiar(preguntar);
    const pausa = () => Math.max(A_MENUDO, otros.length * ESPERA_POR_JUGADOR);
    sondear(preguntar, { pausa, si: () => conexion.conectada, senal });
    await preguntar();
    buscador.addEventListener("input", pintar);
    return [botonera, buscador, lista];
  },
});
