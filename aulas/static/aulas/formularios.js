// What the teacher's forms share. The server makes each act once; this only makes them pleasant.

import { salir } from "../nucleo/sesion.js";

// A teacher who also signed in to the game in this browser leaves both.
const salida = document.querySelector("form.cuenta");
if (salida instanceof HTMLFormElement) {
  salida.addEventListener("submit", (evento) => {
    evento.preventDefault();
    salir().then(() => salida.submit());
  });
}

document.addEventListener("submit", (evento) => {
  const boton = evento.submitter;
  const { confirmar, soloSi, mientras } = boton?.dataset ?? {};
  const pregunta = confirmar && (!soloSi || document.querySelector(soloSi));
  if (pregunta && !confirm(confirmar)) evento.preventDefault();
  else if (boton && mientras) boton.textContent = mientras;
});

document.addEventListener("change", ({ target: campo }) => {
  if (!(campo instanceof HTMLInputElement)) return;
  const { todos, maximo, exceso = "" } = campo.dataset;
  if (todos) {
    for (const casilla of campo.form?.querySelectorAll("input") ?? []) {
      if (casilla.name === todos) casilla.checked = campo.checked;
    }
  }
  if (maximo) {
    const sobra = (campo.files?.[0]?.size ?? 0) > Number(maximo);
    campo.setCustomValidity(sobra ? exceso : "");
    campo.reportValidity();
  }
});

document.querySelector("[data-imprimir]")?.addEventListener("click", () => print());

// A page that Back restores from memory shows what was true before its forms were sent.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector("main form")) location.reload();
});
