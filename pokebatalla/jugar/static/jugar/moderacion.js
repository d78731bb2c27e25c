// Blocking and reporting another player.

import { jugador } from "../batallas/nombres.js";
import { boton, cerrarDialogos, confirmar, dialogo, formulario } from "../nucleo/controles.js";
import { avisar, crear } from "../nucleo/dom.js";
import { emitir, orden } from "./servidor.js";

/** @param {string} usuario */
async function bloquear(usuario) {
  const detalle = "No te llegarán sus mensajes, retos ni ofertas. Puedes deshacerlo en tu perfil.";
  if (!(await confirmar(`¿Bloquear a ${jugador(usuario)}?`, detalle, "Bloquear"))) return;
  await orden("bloquear", [usuario]);
  cerrarDialogos();
  emitir({ evento: "bloqueo", usuario });
  avisar(`Bloqueaste a ${jugador(usuario)}.`, "exito");
}

/** @param {string} usuario */
function reportar(usuario) {
  const enviar = async (/** @type {Record<string, string>} */ { motivo }) => {
    await orden("reportar", [usuario, motivo]);
    cerrarDialogos();
    avisar("Reporte enviado. Lo leerá quien administra el servidor.", "exito");
  };
  dialogo(
    `Reportar a ${jugador(usuario)}`,
    formulario(
      "pila",
      enviar,
      crear(
        "label",
        { class: "campo" },
        "¿Qué pasó?",
        crear("input", { name: "motivo", required: true, maxlength: 300, autocomplete: "off" }),
      ),
      crear("button", { class: "boton peligro", type: "submit" }, "Enviar el reporte"),
    ),
  );
}

/** @param {string} usuario */
export function botonesDeModeracion(usuario) {
  return [
    boton("Bloquear", () => bloquear(usuario), "chico discreto", {
      "data-clave": `bloquear ${usuario}`,
    }),
    boton("Reportar", () => reportar(usuario), "chico discreto", {
      "data-clave": `reportar ${usuario}`,
    }),
  ];
}
