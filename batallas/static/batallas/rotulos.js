// Messages carry folded names. This asks how the new ones were typed, before they are shown.

import { ESCRITOS, esBot } from "./nombres.js";

/** @typedef {keyof typeof ESCRITOS} Clase */

const MAXIMO_POR_PETICION = 100;
/** Where each kind of name is: a field, or `parent.field`. @type {Record<Clase, string[]>} */
const CAMPOS = {
  usuarios: "usuario usuarios jugador jugadores ganador rival de para retos organizador".split(" "),
  equipos: ["equipos", "equipo.nombre", "equipos.nombre"],
};
const CLASES = /** @type {Clase[]} */ (Object.keys(CAMPOS));

/**
 * @param {unknown} valor
 * @returns {Generator<[Clase, string]>}
 */
function* desconocidos(valor, campo = "", padre = "") {
  if (Array.isArray(valor)) {
    for (const elemento of valor) yield* desconocidos(elemento, campo, padre);
  } else if (valor && typeof valor === "object") {
    for (const [clave, dato] of Object.entries(valor)) yield* desconocidos(dato, clave, campo);
  } else if (typeof valor === "string" && !esBot(valor)) {
    const clase = CLASES.find(
      (una) => CAMPOS[una].includes(campo) || CAMPOS[una].includes(`${padre}.${campo}`),
    );
    if (clase && !ESCRITOS[clase].has(valor)) yield [clase, valor];
  }
}

/**
 * Null if every name in the message is known, which is nearly always.
 * @param {{orden?: string}} mensaje
 * @param {(orden: string) => Promise<Record<Clase, Record<string, string>>>} pedir
 */
export function aprenderNombres(mensaje, pedir) {
  if (mensaje.orden === "crear_equipo") ESCRITOS.equipos.clear();
  const nuevos = [...desconocidos(mensaje)];
  if (!nuevos.length) return null;
  const peticiones = [];
  for (let inicio = 0; inicio < nuevos.length; inicio += MAXIMO_POR_PETICION) {
    const lote = nuevos.slice(inicio, inicio + MAXIMO_POR_PETICION);
    const usuarios = lote.filter(([clase]) => clase === "usuarios").map(([, nombre]) => nombre);
    peticiones.push(
      pedir(`rotulos ${usuarios.join(",")}`).then((rotulos) => {
        for (const [clase, nombre] of lote) {
          const escritos = rotulos[clase];
          ESCRITOS[clase].set(nombre, Object.hasOwn(escritos, nombre) ? escritos[nombre] : nombre);
        }
      }),
    );
  }
  return Promise.allSettled(peticiones);
}
