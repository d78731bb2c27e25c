// Marks the signed-in trainer's own row. The server cannot: pages are asked for without the token.

import { alCambiar, cuenta } from "../nucleo/sesion.js";

function marcar() {
  for (const marca of document.querySelectorAll("[data-si-propio]")) {
    marca.hidden = marca.closest("[data-usuario]").dataset.usuario !== cuenta()?.usuario;
  }
}

marcar();
alCambiar(marcar);
document.addEventListener("al-dia", marcar);
