// The lobby, and one maze's details.

import { crear } from "../../nucleo/dom.js";
import { api, cuenta, ErrorDeApi } from "../../nucleo/sesion.js";
import { boton, contar } from "../piezas.js";
import { tablaDePartidas } from "./historial.js";
import { enlace, jugar, volver } from "./navegacion.js";

const { premio, editor } = document.getElementById("pantalla").dataset;

/** The mazes, each with this player's games in it, and the open games of mazes that were withdrawn. */
async function cargar() {
  const [laberintos, partidas] = cuenta()
    ? await Promise.all([api("laberintos"), api("partidas")])
    : [JSON.parse(document.getElementById("publicados").textContent), []];
  const retiradas = partidas.filter(({ estado, id_laberinto }) => estado === "en_curso" && !id_laberinto);
  const publicados = laberintos.map((laberinto) => {
    const suyas = partidas.filter(({ id_laberinto }) => id_laberinto === laberinto.id);
    const victorias = suyas.filter(({ estado }) => estado === "ganada");
    return {
      ...laberinto,
      partidas: suyas,
      abierta: suyas.find(({ estado }) => estado === "en_curso"),
      mejor: victorias.sort((una, otra) => una.pasos - otra.pasos)[0],
    };
  });
  return { publicados, retiradas };
}

function etiquetas({ abierta, mejor }) {
  return crear(
    "p",
    { class: "fila etiquetas" },
    mejor
      ? crear("span", { class: "etiqueta exito" }, `Superado en ${contar(mejor.pasos, "paso")}`)
      : crear("span", { class: "etiqueta" }, crear("span", { class: "monedas" }, premio), "por escapar"),
    abierta && crear("span", { class: "etiqueta" }, `En curso: ${contar(abierta.pasos, "paso")}`),
  );
}

function botonDeJugar({ id, nombre, abierta }) {
  const verbo = abierta ? "Continuar" : "Jugar";
  return boton(verbo, () => jugar(id), "primario", { "aria-label": `${verbo}: ${nombre}` });
}

function tarjeta(laberinto) {
  const { id, nombre, imagen, descripcion } = laberinto;
  return crear(
    "li",
    { class: "tarjeta" },
    crear("img", { src: imagen, alt: "" }),
    crear("h2", {}, crear("a", { href: `#/laberinto/${id}` }, nombre)),
    crear("p", { class: "tenue resumen" }, descripcion),
    crear("div", { class: "remate" }, etiquetas(laberinto), botonDeJugar(laberinto)),
  );
}

function tarjetaRetirada({ id_partida, laberinto, pasos }) {
  const seguir = () => (location.hash = `#/partida/${id_partida}`);
  return crear(
    "li",
    { class: "tarjeta" },
    crear("h2", {}, laberinto),
    crear("p", { class: "tenue" }, "Ya no está publicado, pero puedes terminar tu partida."),
    crear(
      "div",
      { class: "remate" },
      crear("span", { class: "etiqueta" }, `En curso: ${contar(pasos, "paso")}`),
      boton("Continuar", seguir, "primario", { "aria-label": `Continuar: ${laberinto}` }),
    ),
  );
}

export async function vestibulo(botonDeInstalar) {
  const { publicados, retiradas } = await cargar();
  const tarjetas = [...publicados.map(tarjeta), ...retiradas.map(tarjetaRetirada)];
  return [
    crear(
      "header",
      { class: "bienvenida" },
      crear(
        "div",
        {},
        crear("h1", {}, "Acá hay ", crear("b", {}, "gato"), " encerrado…"),
        crear("p", { class: "tenue" }, "Junta objetos, piensa dónde usarlos y escapa en los menos pasos que puedas."),
      ),
      crear("div", { class: "fila" }, enlace("Historial", "#/historial", "chico"), enlace("Editor", editor, "chico discreto"), botonDeInstalar),
    ),
    tarjetas.length
      ? crear("ul", { class: "rejilla catalogo" }, ...tarjetas)
      : crear("p", { class: "vacio" }, "Todavía no hay laberintos publicados. Un administrador puede crearlos en el editor."),
  ];
}

export async function detalles(id) {
  const laberinto = (await cargar()).publicados.find((otro) => otro.id === id);
  if (!laberinto) throw new ErrorDeApi({ mensaje: "Ese laberinto no existe o ya no está publicado." }, 404);
  const { nombre, imagen, descripcion, abierta, partidas } = laberinto;
  return [
    crear("header", { class: "encabezado" }, volver(), crear("h1", {}, nombre)),
    crear(
      "div",
      { class: "sala" },
      crear("div", { class: "vista" }, crear("img", { src: imagen, alt: "" })),
      crear(
        "div",
        { class: "mandos" },
        descripcion && crear("p", { class: "parrafos" }, descripcion),
        etiquetas(laberinto),
        crear(
          "div",
          { class: "fila a-lo-ancho" },
          botonDeJugar(laberinto),
          abierta
            ? enlace("Inventario", `#/partida/${abierta.id_partida}/inventario`)
            : boton("Inventario", null, "", { disabled: true }),
        ),
        !abierta && crear("small", { class: "tenue" }, "Cada partida tiene su inventario, que empieza vacío."),
        partidas.length > 0 && tablaDePartidas(partidas.slice(0, 5), { conNombre: false }),
      ),
    ),
  ];
}
