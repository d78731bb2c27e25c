// Changes a page into a newer copy of itself, keeping ticked boxes, typed text, focus and scroll.

export const MANDOS = "a[href], button, input[type=checkbox], input[type=radio], summary";

/**
 * What a control does. One control never turns into another: it is replaced.
 * @param {Element} mando
 */
export function efecto(mando) {
  const atributos = ["href", "formaction", "name", "value"].map((uno) => mando.getAttribute(uno));
  return `${mando.nodeName} ${atributos.join(" ").trim() || mando.textContent}`;
}

/**
 * A custom element draws its own children from its attributes, so it is kept or replaced whole.
 * @param {Node} nodo
 */
function seDibujaSolo(nodo) {
  return nodo instanceof Element && nodo.nodeName.includes("-");
}

/**
 * Two siblings with one key are the same thing, at different times.
 * @param {Node} nodo
 */
function clave(nodo) {
  if (!(nodo instanceof Element)) return nodo.nodeName;
  if (seDibujaSolo(nodo)) {
    const atributos = [...nodo.attributes].filter(({ name }) => name !== "aria-hidden");
    return `${nodo.nodeName} ${atributos.map(({ value }) => value).join(" ")}`;
  }
  if (nodo.id) return `#${nodo.id}`;
  if (nodo.matches(MANDOS)) return efecto(nodo);
  const primero = nodo.matches("tr, li, article, details") && nodo.querySelector(MANDOS);
  const senas = [nodo.getAttribute("action"), nodo.getAttribute("name"), nodo.classList[0]];
  return `${nodo.nodeName} ${primero ? efecto(primero) : senas.join(" ")}`;
}

/**
 * Children with `data-fijo` stay, though `nuevo` lacks them.
 * @param {Element} actual
 * @param {Element} nuevo
 */
export function igualarHijos(actual, nuevo) {
  /** @type {Map<string, ChildNode[]>} */
  const libres = new Map();
  const fijo = (/** @type {Node} */ nodo) => nodo instanceof Element && nodo.matches("[data-fijo]");
  for (const hijo of actual.childNodes) {
    if (!fijo(hijo)) libres.set(clave(hijo), [...(libres.get(clave(hijo)) ?? []), hijo]);
  }
  const hijos = [...nuevo.childNodes].map((hijo) => {
    const mismo = libres.get(clave(hijo))?.shift();
    if (mismo) igualar(mismo, hijo);
    return mismo ?? hijo;
  });
  for (const sobrante of [...libres.values()].flat()) sobrante.remove();
  let sitio = actual.firstChild;
  for (const hijo of hijos) {
    while (sitio && fijo(sitio)) sitio = sitio.nextSibling;
    if (hijo === sitio) sitio = sitio.nextSibling;
    else actual.insertBefore(hijo, sitio);
  }
}

/**
 * @param {Node} actual
 * @param {Node} nuevo
 */
function igualar(actual, nuevo) {
  if (actual.isEqualNode(nuevo) || seDibujaSolo(actual)) return;
  if (!(actual instanceof Element && nuevo instanceof Element)) {
    actual.nodeValue = nuevo.nodeValue;
    return;
  }
  for (const nombre of new Set([...actual.getAttributeNames(), ...nuevo.getAttributeNames()])) {
    const valor = nuevo.getAttribute(nombre);
    // Whether a `details` is open is the reader's choice.
    if (nombre === "open" || valor === actual.getAttribute(nombre)) continue;
    if (valor === null) actual.removeAttribute(nombre);
    else actual.setAttribute(nombre, valor);
  }
  igualarHijos(actual, nuevo);
}
