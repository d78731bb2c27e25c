// All that another app's module needs to add a screen. See "Adding a screen" in docs/web.md.

export { trasLaBatalla } from "./batalla/final.js";
export {
  boton,
  confirmar,
  dialogo,
  enlace,
  formulario,
  icono,
  reemplazar,
  selector,
  vacio,
} from "./controles.js";
export { invitacion } from "./invitacion.js";
export { ir, pantalla, repintar } from "./navegacion.js";
export { PAGINA } from "./pagina.js";
export { enInicio } from "./pantallas/inicio.js";
export { alEvento, orden, usuario } from "./servidor.js";
export { actualizar, situacion } from "./situacion.js";
