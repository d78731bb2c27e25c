// Small parts that the player's app and the editor both build with.

import { crear } from "../nucleo/dom.js";

const TRAZOS = {
  ir: "M4 12h15M13 6l6 6-6 6",
  volver: "M20 12H5M11 6l-6 6 6 6",
  agarrar: "M5 9h14l1 11H4zM9 12V7a3 3 0 0 1 6 0v5",
  usar: "M11 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0h10v4M17 12v3",
  salir: "M6 21V4h12l-3 4.500 3 4.500H6",
  pista: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  editar: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  quitar: "M6 6l12 12M18 6 6 18",
};

// The second half of a double click would act again, or land on whatever took the first one's place.
for (const tipo of ["mousedown", "click"]) {
  addEventListener(tipo, (evento) => {
    if (evento.detail < 2 || !evento.target.closest("a, .elegible, button:not([data-repetible])")) return;
    evento.preventDefault();
    evento.stopPropagation();
  }, { capture: true });
}

export function svg(etiqueta, atributos = {}, ...hijos) {
  const elemento = document.createElementNS("http://www.w3.org/2000/svg", etiqueta);
  for (const [nombre, valor] of Object.entries(atributos)) elemento.setAttribute(nombre, valor);
  elemento.append(...hijos.filter(Boolean));
  return elemento;
}

export function icono(nombre) {
  const atributos = { class: `icono ${nombre}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", atributos, svg("path", { d: TRAZOS[nombre] }));
}

export function boton(contenido, alPulsar, clase = "", atributos = {}) {
  const base = { type: "button", class: `boton ${clase}`, onclick: alPulsar };
  return crear("button", { ...base, ...atributos }, ...[contenido].flat());
}

export function contar(cuantos, singular, plural = `${singular}s`) {
  return `${cuantos} ${cuantos === 1 ? singular : plural}`;
}

/** Replaces the children. The focus goes back to the one with the same `data-foco`, or else stays near. */
export function rellenar(elemento, ...hijos) {
  const tenia = elemento.contains(document.activeElement) && document.activeElement;
  elemento.replaceChildren(...hijos.flat().filter(Boolean));
  if (!tenia) return;
  const candidatos = [...elemento.querySelectorAll("[data-foco]")];
  const mismo = candidatos.find((otro) => otro.dataset.foco === tenia.dataset.foco);
  (mismo ?? candidatos[0])?.focus({ preventScroll: true });
}

/**
 * Shows a modal, and resolves to what `construir(cerrar)` passes to `cerrar`: null if dismissed.
 * One opened from inside another stacks on it.
 */
export function dialogo(titulo, construir, clase = "", puedeCerrar = () => true) {
  return new Promise((resolver) => {
    const ventana = crear("dialog", { class: `ventana ${clase}`, "aria-label": titulo });
    const cerrar = (valor = null) => {
      resolver(valor);
      removeEventListener("keydown", alPulsar);
      ventana.close();
      ventana.remove();
    };
    const cancelar = async (evento) => {
      evento.preventDefault();
      if (!evento.repeat && (await puedeCerrar())) cerrar();
    };
    // Left to the browser, a second Escape cannot be stopped, and may close several dialogs.
    const alPulsar = (evento) => {
      const encima = [...document.querySelectorAll("dialog[open]")].at(-1) === ventana;
      if (evento.key === "Escape" && encima && !evento.defaultPrevented) cancelar(evento);
    };
    addEventListener("keydown", alPulsar);
    ventana.addEventListener("cancel", (evento) => evento.cancelable && cancelar(evento));
    ventana.addEventListener("close", () => cerrar());
    ventana.append(crear("h2", {}, titulo), ...construir(cerrar).filter(Boolean));
    document.body.append(ventana);
    ventana.showModal();
  });
}

export function pie(...botones) {
  return crear("div", { class: "acciones" }, ...botones);
}

export function confirmar(titulo, explicacion, si, no = "Cancelar") {
  return dialogo(titulo, (cerrar) => [
    ...[explicacion].flat().map((parte) => (typeof parte === "string" ? enunciado(parte) : parte)),
    pie(boton(no, () => cerrar(), "discreto"), boton(si, () => cerrar(true), "peligro")),
  ]);
}

/** Takes a dialog's focus, so that a key meant for the page underneath presses no button. */
export function enunciado(texto) {
  return crear("p", { class: "parrafos enunciado", tabindex: -1, autofocus: true }, texto);
}

export function informar(titulo, mensaje, salida = null) {
  return dialogo(titulo, (cerrar) => [
    enunciado(mensaje),
    pie(salida, boton("Cerrar", () => cerrar(), "primario")),
  ]);
}

/** Shows `botonDeInstalar` once the browser says that the app can be installed. */
export function ofrecerInstalacion(botonDeInstalar) {
  // Absent on plain http, other than localhost. The app works the same without it.
  navigator.serviceWorker?.register("/laberintos/trabajador.js").catch(() => {});
  addEventListener("beforeinstallprompt", (oferta) => {
    botonDeInstalar.hidden = false;
    botonDeInstalar.onclick = () => {
      botonDeInstalar.hidden = true;
      oferta.prompt();
    };
  });
}
