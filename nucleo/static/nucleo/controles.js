// Buttons, dialogs and redrawing, made safe against a double tap and kind to a keyboard.

import { avisar, crear } from "./dom.js";
import { explicar } from "./errores.js";

/** @typedef {Node | string | number | false | null | undefined} Hijo */

const DOBLE_TOQUE = 300;
let pausa = 0;

/** For a moment, nothing takes a tap: the second of a double tap would land on what came next. */
export function ignorarToques(tiempo = DOBLE_TOQUE) {
  document.body.classList.add("sin-toques");
  clearTimeout(pausa);
  pausa = setTimeout(() => document.body.classList.remove("sin-toques"), tiempo);
}

// A key that is held down would do the same.
addEventListener("keydown", (evento) => {
  if (evento.repeat && evento.key === "Enter") evento.preventDefault();
});

/**
 * Runs what a control does: once at a time, showing that it is busy, and telling a refusal.
 * @param {Element} control
 * @param {() => unknown} accion
 */
export async function actuar(control, accion) {
  if (control.matches("[aria-busy=true], [aria-disabled=true]")) return;
  control.setAttribute("aria-busy", "true");
  ignorarToques();
  try {
    await accion();
  } catch (error) {
    decirError(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/** @param {unknown} error */
export function decirError(error) {
  const texto = explicar(error);
  // A dialog covers the page's notices.
  const hueco = [...document.querySelectorAll("dialog[open] [data-error]")].at(-1);
  if (hueco) hueco.replaceChildren(crear("p", { class: "aviso error" }, texto));
  else avisar(texto, "error");
}

/**
 * @param {Hijo | Hijo[]} contenido
 * @param {() => unknown} accion
 * @param {string} [clase] Added to `boton`.
 * @param {Record<string, unknown>} [atributos]
 * @returns {HTMLElement}
 */
export function boton(contenido, accion, clase = "", atributos = {}) {
  const hijos = Array.isArray(contenido) ? contenido : [contenido];
  const control = crear(
    "button",
    { type: "button", class: `boton ${clase}`, ...atributos },
    ...hijos,
  );
  control.addEventListener("click", () => actuar(control, accion));
  return control;
}

/**
 * @param {Hijo | Hijo[]} contenido
 * @param {string} ruta Such as `equipos` or `sala/S-1001`.
 * @param {string} [clase]
 * @returns {HTMLElement}
 */
export function enlace(contenido, ruta, clase = "boton") {
  return crear(
    "a",
    { class: clase, href: `#/${ruta}` },
    ...(Array.isArray(contenido) ? contenido : [contenido]),
  );
}

/**
 * A headline that shrinks to fit its box. Each system has another face for it, of another width.
 * @param {string} texto
 * @param {string} [etiqueta]
 */
export function ajustado(texto, etiqueta = "b") {
  const anchas = texto.match(/[mw]/gi)?.length ?? 0;
  return crear(
    etiqueta,
    { class: "ajustado" },
    crear("span", { style: `--letras: ${texto.length + anchas / 2}` }, texto),
  );
}

/** @param {string} nombre One of the symbols in `jugar/iconos.svg`. */
export function icono(nombre) {
  const SVG = "http://www.w3.org/2000/svg";
  const dibujo = document.createElementNS(SVG, "svg");
  dibujo.setAttribute("class", "icono");
  dibujo.setAttribute("aria-hidden", "true");
  dibujo.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#icono-${nombre}`);
  return dibujo;
}

/**
 * A list to choose from, with its label.
 * @param {string} rotulo
 * @param {[string, string][]} opciones Each one's value and text.
 * @param {string} elegida
 * @param {(valor: string) => void} [alElegir]
 */
export function selector(rotulo, opciones, elegida, alElegir) {
  const lista = /** @type {HTMLSelectElement} */ (
    crear(
      "select",
      {},
      ...opciones.map(([value, texto]) =>
        crear("option", { value, selected: value === elegida }, texto),
      ),
    )
  );
  lista.addEventListener("change", () => alElegir?.(lista.value));
  return crear("label", { class: "campo" }, crear("span", {}, rotulo), lista);
}

/**
 * @param {string} titulo
 * @param {string} [texto]
 * @param {Hijo[]} salidas
 */
export function vacio(titulo, texto, ...salidas) {
  return crear(
    "div",
    { class: "vacio" },
    crear("h2", {}, titulo),
    texto && crear("p", {}, texto),
    ...salidas,
  );
}

/**
 * Redraws, keeping the focus on the same control. If nothing changed it touches nothing, so a tap
 * in progress is not lost. Controls that look alike but differ need a `data-clave`.
 * @param {Element} raiz
 * @param {Hijo[]} hijos
 */
export function reemplazar(raiz, ...hijos) {
  const nuevos = hijos
    .filter((hijo) => hijo || hijo === 0)
    .map((hijo) => (hijo instanceof Node ? hijo : new Text(`${hijo}`)));
  /** @param {Node[]} nodos */
  const firma = (nodos) =>
    nodos.map((nodo) => (nodo instanceof Element ? nodo.outerHTML : nodo.textContent)).join("");
  const nueva = firma(nuevos);
  if (firmas.get(raiz) === nueva && raiz.childNodes.length === nuevos.length) return;
  firmas.set(raiz, nueva);
  const enfocado = raiz.contains(document.activeElement) ? document.activeElement : null;
  raiz.replaceChildren(...nuevos);
  if (!enfocado || enfocado === raiz) return;
  /** @param {Element} control */
  const clave = (control) => control.getAttribute("data-clave") ?? control.textContent;
  const mismo = [...raiz.querySelectorAll(enfocado.tagName)].find(
    (otro) => clave(otro) === clave(enfocado),
  );
  /** @type {HTMLElement | null} */ (mismo ?? raiz.closest("[tabindex], dialog"))?.focus({
    preventScroll: true,
  });
}

/** @type {WeakMap<Element, string>} */
const firmas = new WeakMap();

/**
 * Opens a dialog, which leaves the page when it closes.
 * @param {string} titulo
 * @param {Hijo[]} hijos
 */
export function dialogo(titulo, ...hijos) {
  const cerrar = boton(icono("cerrar"), () => caja.close(), "discreto redondo", {
    "aria-label": "Cerrar",
  });
  // The title takes the focus, so that a key meant for the page answers nothing.
  const cabeza = crear(
    "div",
    { class: "titular" },
    crear("h2", { tabindex: -1, autofocus: true }, titulo),
    cerrar,
  );
  const cuerpo = crear(
    "div",
    { class: "pila" },
    cabeza,
    ...hijos,
    crear("div", { "data-error": true, role: "alert" }),
  );
  const caja = /** @type {HTMLDialogElement} */ (
    crear("dialog", { class: "hoja", "aria-label": titulo }, cuerpo)
  );
  caja.addEventListener("close", () => caja.remove());
  caja.addEventListener("click", ({ target }) => target === caja && caja.close());
  document.body.append(caja);
  caja.showModal();
  return caja;
}

export function cerrarDialogos() {
  for (const caja of document.querySelectorAll("dialog")) caja.close();
}

/**
 * @param {string} pregunta
 * @param {string} detalle
 * @param {string} verbo What the button that says yes reads.
 * @returns {Promise<boolean>}
 */
export function confirmar(pregunta, detalle, verbo) {
  return new Promise((resolver) => {
    const no = boton("Cancelar", () => caja.close(), "discreto");
    const si = boton(verbo, () => caja.close("si"), "peligro");
    const caja = dialogo(
      pregunta,
      crear("p", {}, detalle),
      crear("div", { class: "acciones" }, no, si),
    );
    caja.addEventListener("close", () => resolver(caja.returnValue === "si"));
  });
}

/**
 * A form that acts once. `alEnviar` gets its fields by name.
 * @param {string} clase
 * @param {(campos: Record<string, string>) => unknown} alEnviar
 * @param {Hijo[]} hijos
 */
export function formulario(clase, alEnviar, ...hijos) {
  const forma = /** @type {HTMLFormElement} */ (crear("form", { class: clase }, ...hijos));
  forma.addEventListener("submit", (evento) => {
    evento.preventDefault();
    const campos = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(forma)));
    actuar(forma.querySelector("[type=submit]") ?? forma, () => alEnviar(campos));
  });
  return forma;
}
