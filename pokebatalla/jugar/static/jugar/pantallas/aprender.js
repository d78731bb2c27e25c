// The lessons and the problems' themes, with the player's progress, and one lesson.

import { contar } from "../../batallas/nombres.js";
import { enlace, icono } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { pantalla } from "../navegacion.js";
import { orden } from "../servidor.js";

/** @import { Leccion, MarcaDeProblema, Temario } from "mensajes" */

/**
 * @param {string} ruta
 * @param {string} titulo
 * @param {string} detalle
 * @param {boolean} hecho
 * @param {Node} [barra]
 */
function fila(ruta, titulo, detalle, hecho, barra) {
  const texto = crear(
    "span",
    { class: "experiencia" },
    crear("b", {}, titulo),
    detalle,
    barra ?? "",
  );
  const marca = hecho ? crear("span", { class: "hecho", "aria-hidden": "true" }, "✓") : null;
  return crear("li", {}, enlace([texto, marca ?? icono("seguir")], ruta, "paso"));
}

/**
 * @param {string} ruta
 * @param {{titulo: string, resueltos: number, total: number}} avance
 */
function filaConAvance(ruta, { titulo, resueltos, total }) {
  const barra = crear("progress", { value: resueltos, max: total, "aria-hidden": "true" });
  return fila(ruta, titulo, `${resueltos} de ${total}`, resueltos === total, barra);
}

/** @param {MarcaDeProblema} marca */
function comoVa({ intentado, resuelto }) {
  return resuelto ? "¡Bien resuelto!" : intentado ? "Prueba otra vez" : "Sin intentar";
}

/**
 * @param {string} titulo
 * @param {Node[]} filas
 */
function lista(titulo, filas) {
  return crear(
    "section",
    { class: "temario" },
    crear("h2", {}, titulo),
    crear("ol", { class: "filas" }, ...filas),
  );
}

/** @param {Temario} temario */
function indice({ lecciones, temas, del_dia, premio }) {
  const hoy = premio ? `A la primera, ganas ${contar(premio, "moneda")}` : comoVa(del_dia);
  return [
    crear(
      "ul",
      { class: "filas" },
      fila("problema/hoy", "Problema del día", hoy, del_dia.resuelto),
      del_dia.intentado && fila("problema", "Otro problema", "De cualquier tema", false),
    ),
    lista(
      "Lecciones",
      lecciones.map((una, n) =>
        filaConAvance(`aprender/${una.leccion}`, { ...una, titulo: `${n + 1}. ${una.titulo}` }),
      ),
    ),
    lista(
      "Problemas por tema",
      temas.map((uno) => filaConAvance(`problema?tema=${uno.tema}`, uno)),
    ),
  ];
}

/** @param {Leccion} leccion */
function unaLeccion({ titulo, idea, problemas, resueltos, siguiente }) {
  const pendiente = problemas.find(({ resuelto }) => !resuelto);
  const [texto, ruta] = pendiente
    ? [resueltos ? "Seguir" : "Empezar", `problema/${pendiente.id_problema}`]
    : siguiente
      ? ["Siguiente lección", `aprender/${siguiente}`]
      : ["Resolver problemas", "problema"];
  const posiciones = problemas.map((uno, n) =>
    fila(`problema/${uno.id_problema}`, `Posición ${n + 1}`, comoVa(uno), uno.resuelto),
  );
  return [
    crear("section", { class: "tarjeta idea" }, crear("h2", {}, titulo), crear("p", {}, idea)),
    !pendiente && crear("p", { class: "aviso exito" }, "¡Lección terminada!"),
    enlace(texto, ruta, "boton primario grande"),
    crear("ol", { class: "filas" }, ...posiciones),
  ];
}

pantalla("aprender", {
  titulo: "Aprender",
  volver: ({ argumento }) => (argumento ? "aprender" : ""),
  async pintar({ argumento }) {
    const datos = await orden("aprender", argumento ? [argumento] : []);
    return "idea" in datos ? unaLeccion(datos) : indice(datos);
  },
});
