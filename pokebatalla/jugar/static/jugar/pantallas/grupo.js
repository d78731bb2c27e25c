// Joining a group with an account that already exists.

import { formulario } from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { ir, pantalla } from "../navegacion.js";
import { orden } from "../servidor.js";

/** @param {Record<string, string>} campos */
async function unirse({ codigo }) {
  const { grupo } = await orden("unirse_grupo", [codigo.trim()]);
  avisar(`Ya estás en el grupo ${grupo}.`, "exito");
  ir("", { sustituir: true });
}

pantalla("grupo", {
  titulo: "Tu grupo",
  pestana: "perfil",
  volver: "perfil",
  pintar({ argumento }) {
    const campo = crear("input", {
      name: "codigo",
      value: argumento,
      required: true,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    });
    return [
      formulario(
        "tarjeta pila estrecha",
        unirse,
        crear("label", { class: "campo" }, "El código que te dio tu docente", campo),
        crear("button", { class: "boton primario", type: "submit" }, "Unirme al grupo"),
      ),
    ];
  },
});
