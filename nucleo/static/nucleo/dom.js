// Building elements without innerHTML, so that what users write stays text.

/** `crear("a", {href: "/"}, "Inicio")`. A false or null attribute or child is left out. */
export function crear(etiqueta, atributos = {}, ...hijos) {
  const elemento = document.createElement(etiqueta);
  for (const [nombre, valor] of Object.entries(atributos)) {
    if (valor === false || valor == null) continue;
    if (nombre.startsWith("on")) elemento.addEventListener(nombre.slice(2), valor);
    else elemento.setAttribute(nombre, valor === true ? "" : valor);
  }
  elemento.append(...hijos.filter((hijo) => hijo !== false && hijo != null));
  return elemento;
}

/** A passing notice, which screen readers announce. `clase` is "", "exito" or "error". */
export function avisar(texto, clase = "") {
  const aviso = crear("p", { class: `aviso ${clase}` }, texto);
  document.getElementById("avisos").append(aviso);
  setTimeout(() => aviso.remove(), 3000 + 50 * texto.length);
}

const FECHA = new Intl.DateTimeFormat("es", { dateStyle: "medium", timeStyle: "short" });

/** An ISO date, in the viewer's own time zone. */
export function fechaLocal(iso) {
  return FECHA.format(new Date(iso));
}

export function ponerFechasLocales(raiz = document) {
  for (const fecha of raiz.querySelectorAll("time[datetime]")) {
    fecha.textContent = fechaLocal(fecha.dateTime);
  }
}
