// What the maze's column and the room's have in common: a list to pick from, and a card of fields.

import { crear } from "../../nucleo/dom.js";
import { rellenar } from "../piezas.js";
import { direccionDe } from "./ajustes.js";
import { limpiar } from "./documento.js";
import { elegirImagen } from "./imagenes.js";

/**
 * Fills a list with `{nombre, etiquetas, elegida, elegir}`. Rows are reused: a field's change may
 * repaint between the press and the release of a click on one.
 */
export function pintarLista(lista, filas, siVacia) {
  lista.dataset.vacia = siVacia;
  while (lista.children.length > filas.length) lista.lastChild.remove();
  while (lista.children.length < filas.length) lista.append(crear("li", {}, crear("button", { class: "opcion" })));
  filas.forEach(({ nombre, etiquetas, elegida, elegir }, n) => {
    const opcion = lista.children[n].firstChild;
    const recienElegida = elegida && opcion.ariaCurrent !== "true";
    Object.assign(opcion, { onclick: elegir, ariaCurrent: elegida, title: nombre });
    rellenar(
      opcion,
      crear("span", {}, nombre),
      etiquetas.filter(Boolean).map((texto) => crear("span", { class: `etiqueta ${texto}` }, texto)),
    );
    if (recienElegida) asomar(lista, opcion);
  });
}

// `scrollIntoView` would scroll the whole page on a phone.
function asomar(lista, { offsetTop, offsetHeight }) {
  lista.scrollTop = Math.min(offsetTop, Math.max(lista.scrollTop, offsetTop + offsetHeight - lista.clientHeight));
}

/**
 * Binds a column's name, description and picture to `parte(laberinto, habitacion)`. A name that
 * `reparo` objects to stays in its field, with the reason, and out of the model.
 */
export function ligarFicha(columna, taller, { parte, reparo, renombrar }) {
  const { nombre, descripcion, imagen } = columna.elements;
  const [aviso, miniatura] = [columna.querySelector(".reparo"), imagen.querySelector("img")];
  const actual = () => parte(taller.laberinto, taller.habitacion);

  function objetar(motivo) {
    aviso.textContent = motivo && `${motivo} Sigue llamándose «${actual().nombre}».`;
    aviso.hidden = !motivo;
    nombre.ariaInvalid = Boolean(motivo);
  }

  // What is replaced whole was a finished name, and not a step on the way to one.
  nombre.addEventListener("beforeinput", () => {
    if (nombre.selectionEnd - nombre.selectionStart === nombre.value.length) taller.cerrarRacha();
  });
  nombre.addEventListener("change", () => taller.cerrarRacha());
  nombre.addEventListener("input", () => {
    const escrito = limpiar(nombre.value);
    const motivo = reparo(escrito);
    if (motivo) taller.anularRacha(nombre);
    else if (escrito !== actual().nombre) {
      taller.editar("cambiar el nombre", (...partes) => renombrar(...partes, escrito), { racha: nombre });
    }
    objetar(motivo);
  });
  descripcion.addEventListener("input", () => {
    const cambio = (...partes) => (parte(...partes).descripcion = descripcion.value);
    taller.editar("cambiar la descripción", cambio, { racha: descripcion });
  });
  imagen.addEventListener("click", async () => {
    const elegida = await elegirImagen(actual().imagen, taller.laberinto);
    if (elegida !== null) taller.editar("cambiar la imagen", (...partes) => (parte(...partes).imagen = elegida));
  });
  taller.addEventListener("deshacer", (evento) => {
    const sinPaso = nombre === document.activeElement && taller.atras.at(-1)?.racha !== nombre;
    if (actual() && nombre.value !== actual().nombre && (sinPaso || !aviso.hidden)) evento.preventDefault();
  });
  columna.addEventListener("focusout", () => taller.cerrarRacha());

  taller.alCambiar(({ tecleando }) => {
    if (tecleando) return;
    const datos = actual();
    columna.disabled = miniatura.hidden = !datos;
    nombre.value = datos?.nombre ?? "";
    descripcion.value = datos?.descripcion ?? "";
    if (datos) miniatura.src = direccionDe(datos.imagen);
    objetar("");
  });
}

export function empezarANombrar(columna) {
  columna.elements.nombre.focus();
  columna.elements.nombre.select();
}
