// A link that brings someone to a screen, even if they must sign up first, with its QR code.

import { boton } from "../nucleo/controles.js";
import { copiar } from "../nucleo/copiar.js";
import { crear } from "../nucleo/dom.js";
import { PAGINA } from "./pagina.js";

/** @param {string} ruta Such as `unirse/S-1001`. */
export function invitacion(ruta) {
  const camino = `${location.pathname}#/${ruta}`;
  const campo = crear("input", {
    readonly: true,
    value: PAGINA.origen + camino,
    "aria-label": "Enlace de invitación",
  });
  const copiador = boton(
    "Copiar el enlace",
    async () => {
      copiador.textContent = (await copiar(campo)) ? "¡Copiado!" : "Cópialo a mano";
    },
    "chico",
    { "aria-live": "polite" },
  );
  const soloAqui = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(PAGINA.origen).hostname);
  return crear(
    "div",
    { class: "invitacion" },
    crear("img", {
      src: `qr.svg?${new URLSearchParams({ ruta })}`,
      alt: "Código QR del enlace",
      width: 132,
      height: 132,
    }),
    crear(
      "div",
      {},
      crear("p", {}, "Que escaneen el código, o pásales el enlace."),
      campo,
      copiador,
    ),
    soloAqui &&
      crear(
        "p",
        { class: "tenue" },
        "Solo abre en este equipo. Para otros: ",
        crear("code", {}, "servir --host 0.0.0.0"),
      ),
  );
}
