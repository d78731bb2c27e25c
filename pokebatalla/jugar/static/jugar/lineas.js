// Command lines, written so that the server reads each value back whole.

/**
 * An option with no value is left out.
 * @param {string} nombre
 * @param {(string | number)[]} argumentos
 * @param {Record<string, string | number | null | undefined>} opciones
 */
export function linea(nombre, argumentos, opciones) {
  const conValor = Object.entries(opciones).filter(([, valor]) => valor || valor === 0);
  return [
    nombre,
    ...argumentos.map(citar),
    ...conValor.map(([opcion, valor]) => `${opcion}=${citar(valor)}`),
  ].join(" ");
}

/** @param {unknown} valor */
function citar(valor) {
  const texto = String(valor);
  return /^[\w#,.-]+$/.test(texto) ? texto : `"${texto.replaceAll('"', '""')}"`;
}
