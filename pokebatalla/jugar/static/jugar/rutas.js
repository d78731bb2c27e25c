// A screen's address: `#/nombre/argumento?consulta`.

/** @param {string} ancla */
export function leerRuta(ancla) {
  const [camino, ...resto] = ancla.replace(/^#\/?/, "").split("?");
  const [nombre, argumento = ""] = camino.split("/");
  // Unlike `decodeURIComponent`, this takes a link that was cut short.
  const legible = new URLSearchParams(`a=${argumento}`).get("a") ?? "";
  return { nombre, argumento: legible, consulta: new URLSearchParams(resto.join("?")) };
}
