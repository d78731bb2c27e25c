// The preview of a class list. Each correction is sent at once, and the server reads the list again.

import { reemplazar } from "../nucleo/controles.js";

const PLAZO = 15000;
const formulario = /** @type {HTMLFormElement} */ (document.querySelector("[data-previa]"));
const fallo = /** @type {HTMLElement} */ (document.getElementById("fallo"));
/** Controls that change how every row is read. */
const DE_LA_LECTURA = /^(hoja|al_reves|columna-)/;

let ultima = 0;
/** The rows on show were read with another sheet or other columns. */
let desfasada = false;

/** @param {ParentNode} raiz */
function controles(raiz, filtro = "") {
  return /** @type {HTMLInputElement[]} */ ([...raiz.querySelectorAll(`[data-clave]${filtro}`)]);
}

/** @param {Document} nueva */
function pintar(nueva) {
  if (desfasada) {
    const abiertas = formulario.querySelector("#ver-otras:checked");
    nueva.getElementById("ver-otras")?.toggleAttribute("checked", Boolean(abiertas));
    const deslizado = formulario.querySelector(".desliza")?.scrollLeft;
    const lectura = /** @type {HTMLElement} */ (document.getElementById("lectura"));
    const copia = nueva.getElementById("lectura")?.cloneNode(true);
    reemplazar(lectura, ...(copia?.childNodes ?? []));
    formulario.querySelector(".desliza")?.scrollTo({ left: deslizado ?? 0 });
    desfasada = false;
  }
  // The fields stay, so that a name that is being typed is not lost.
  for (const parte of nueva.querySelectorAll("[data-parte]")) {
    const actual = document.getElementById(parte.id);
    actual?.toggleAttribute("disabled", parte.hasAttribute("disabled"));
    if (actual && !actual.isEqualNode(parte)) actual.replaceChildren(...parte.childNodes);
  }
  const marcadas = new Set(controles(nueva, ":checked").map(({ dataset }) => dataset.clave));
  for (const casilla of controles(formulario, '[data-clave^="fila-"]:not([data-corregido])')) {
    casilla.checked = marcadas.has(casilla.dataset.clave);
  }
}

async function releer() {
  const esta = ++ultima;
  let nueva = null;
  try {
    const respuesta = await fetch(formulario.dataset.previa ?? "", {
      method: "POST",
      body: new FormData(formulario),
      signal: AbortSignal.timeout(PLAZO),
    });
    nueva = new DOMParser().parseFromString(await respuesta.text(), "text/html");
  } catch {}
  if (esta !== ultima) return;
  fallo.hidden = Boolean(nueva?.getElementById("lectura"));
  if (nueva && fallo.hidden) return pintar(nueva);
  const causa = nueva
    ? (nueva.querySelector(".aviso.error li")?.textContent ??
      "Recarga la página, y entra de nuevo.")
    : "No hay conexión con el servidor.";
  fallo.firstElementChild?.replaceChildren(`Tu último cambio aún no se ve. ${causa}`);
}

formulario.addEventListener("change", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  const { clave } = control.dataset;
  if (!clave) return;
  // Another sheet has other rows and columns. One column is corrected along with all the others.
  if (clave === "hoja") for (const otro of controles(formulario)) delete otro.dataset.corregido;
  const juntos = clave.startsWith("columna-") && controles(formulario, '[data-clave^="columna-"]');
  for (const uno of juntos || [control]) uno.dataset.corregido = "";
  if (juntos && ["usuario", "clave"].includes(control.value)) {
    for (const otro of juntos)
      if (otro !== control && otro.value === control.value) otro.value = "";
  }
  desfasada ||= DE_LA_LECTURA.test(clave);
  releer();
});

formulario.addEventListener("formdata", ({ formData }) => {
  for (const { dataset, type, checked, value } of controles(formulario, "[data-corregido]")) {
    formData.set(dataset.clave ?? "", type === "checkbox" ? String(checked) : value);
  }
});

// Enter ends the correction of a name. It must not press a button.
formulario.addEventListener("keydown", (evento) => {
  if (evento.key !== "Enter" || !(evento.target instanceof HTMLInputElement)) return;
  evento.preventDefault();
  if (evento.target.type === "text") evento.target.blur();
});

formulario.addEventListener("submit", (evento) => {
  if (desfasada && evento.submitter?.id === "crear") {
    evento.preventDefault();
    evento.stopPropagation();
  }
});

fallo.querySelector("button")?.addEventListener("click", releer);
// A correction made before this script ran would have been lost.
formulario.inert = false;
