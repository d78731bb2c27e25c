// The entry point. The address's fragment names the stage, so Back and a reload both work.

import { alCambiar, avisar, cuenta, entrar } from "../nucleo/sesion.js";
import { jugarEtapa } from "./etapa.js";
import { mostrarMenu } from "./menu.js";
import { $ } from "./pagina.js";
import { darPorVisto } from "./pendiente.js";

let pantalla = null;

/** `llegando` goes straight into a running duel: its clock does not wait for a menu. */
async function navegar(llegando) {
  pantalla?.abort();
  const { signal } = (pantalla = new AbortController());
  const clave = cuenta() && new URLSearchParams(location.hash.slice(1)).keys().next().value;
  $("resultado").hidden = true;
  try {
    if (clave) {
      location.hash = await jugarEtapa(signal, clave);
    } else {
      const abierto = await mostrarMenu(signal);
      if (abierto && (llegando || abierto.estado !== "en_curso")) location.hash = abierto.etapa.clave;
    }
  } catch (error) {
    if (signal.aborted) return;
    avisar(error.message, "error");
    // Unless the fault will pass, the menu must not send the player back here for a result.
    if (![0, 401, 503].includes(error.estado)) darPorVisto();
    // In place of this address, or Back would lead here again.
    if (clave) location.replace("#");
    else $("bienvenida").hidden = false;
    if (error.constructor !== Error && !error.error) throw error;
  }
}

addEventListener("hashchange", () => navegar(false));
alCambiar(() => navegar(true));
$("empezar").addEventListener("click", () => (cuenta() ? navegar(true) : entrar()));
navegar(true);
