// A battle's page: wires the controls, the keyboard and the address bar to the player.

import "../nucleo/copiar.js";
import { Arena } from "./arena.js";
import { hojasDeEquipos } from "./equipos.js";
import { desenlace, pasos } from "./guion.js";
import { Relato, tituloDeTurno } from "./relato.js";
import { Reproductor } from "./reproductor.js";
import { TIPOS_DE_ESPECIE } from "./nombres.js";
import { seguir } from "./seguimiento.js";

const el = (id) => document.getElementById(id);
const cronica = JSON.parse(el("cronica").textContent);
cronica.tipos = TIPOS_DE_ESPECIE;
const relato = new Relato(el("relato"), cronica);
const reproductor = new Reproductor(cronica, new Arena(el("arena"), cronica), {
  alCambiar: pintar,
  alNarrar(paso) {
    el("leyenda").textContent = paso.texto;
    relato.anotar(paso);
  },
});
let mostrado = "";
let direccionPendiente;

function enlace(turno) {
  return location.origin + location.pathname + (turno === null ? "" : `?turno=${turno}`);
}

function pintar() {
  pintarMandos();
  const { posicion, actuando, terminada, enDirecto } = reproductor;
  // A live turn that arrives while an earlier one is on show changes only the controls.
  const estado = [posicion, actuando, terminada, enDirecto && !actuando].join();
  if (estado === mostrado) return;
  mostrado = estado;
  relato.mostrar(reproductor);
  el("equipos").replaceChildren(...hojasDeEquipos(cronica, actuando ? posicion - 1 : posicion));
  const frases = pasos(cronica, posicion).map((paso) => paso.texto);
  const final = terminada ? Object.values(desenlace(cronica)).join(" ") : "";
  const dicho = final || `${tituloDeTurno(posicion)}. ${frases.join(" ")}`;
  if (el("locutor").textContent !== dicho) el("locutor").textContent = dicho;
  if (actuando) return;
  const espera = enDirecto && `Los dos eligen su jugada del turno ${posicion + 1}…`;
  el("leyenda").textContent = final || espera || frases.slice(posicion ? -1 : 0).join(" ");
}

function pintarMandos() {
  const { posicion, ultimo, enMarcha, enDirecto, terminada } = reproductor;
  const contador = posicion ? `Turno ${posicion} de ${ultimo}` : "Inicio";
  el("contador").textContent = contador;
  Object.assign(el("posicion"), { max: ultimo, value: posicion });
  el("posicion").setAttribute("aria-valuetext", contador);
  el("reproducir").classList.toggle("en-marcha", enMarcha);
  el("reproducir").lastChild.textContent = enMarcha ? "Pausar" : terminada ? "Repetir" : "Reproducir";
  el("final").setAttribute("aria-label", cronica.fin ? "Ir al final" : "Ir al directo");
  // Not `disabled`, which would drop the keyboard's focus on reaching either end.
  const inutiles = {
    principio: posicion === 0,
    anterior: posicion === 0,
    siguiente: posicion === ultimo,
    final: terminada || enDirecto,
  };
  for (const [id, inutil] of Object.entries(inutiles)) el(id).setAttribute("aria-disabled", inutil);
  el("situacion").textContent = cronica.fin ? "Repetición" : enDirecto ? "En vivo" : "En diferido";
  el("situacion").classList.toggle("en-vivo", !cronica.fin && enDirecto);
  // Delayed, because browsers refuse the many changes of address that dragging the slider makes.
  clearTimeout(direccionPendiente);
  const turno = enDirecto || (posicion === 0 && cronica.fin) ? null : posicion;
  direccionPendiente = setTimeout(() => history.replaceState(null, "", enlace(turno)), 150);
}

const ORDENES = {
  principio: () => reproductor.ir(0),
  anterior: () => reproductor.ir(reproductor.posicion - 1),
  reproducir: () => reproductor.alternar(),
  siguiente: () => reproductor.avanzar(),
  final: () => reproductor.irAlFinal(),
};
const TECLAS = {
  Home: "principio",
  ArrowLeft: "anterior",
  " ": "reproducir",
  ArrowRight: "siguiente",
  End: "final",
};

for (const [id, orden] of Object.entries(ORDENES)) {
  el(id).addEventListener("click", () => el(id).getAttribute("aria-disabled") === "true" || orden());
}
el("posicion").addEventListener("input", ({ target }) => reproductor.ir(target.valueAsNumber));
el("velocidad").addEventListener("change", ({ target }) => {
  reproductor.velocidad = Number(target.value);
});
addEventListener("keydown", (evento) => {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = evento;
  if (!(key in TECLAS) || altKey || ctrlKey || metaKey || shiftKey) return;
  const conUsoPropio = key === " " ? "dialog" : "dialog, input";
  if (target.closest(conUsoPropio)) return;
  evento.preventDefault();
  el(TECLAS[key]).click();
});
// Firefox presses the focused button when Space comes up, whatever became of its going down.
addEventListener("keyup", (evento) => {
  if (evento.key === " " && !evento.target.closest("dialog")) evento.preventDefault();
});

el("compartir").addEventListener("click", () => {
  const { posicion } = reproductor;
  const casilla = el("con-turno").querySelector("input");
  casilla.checked = false;
  casilla.onchange = () => (el("enlace").value = enlace(casilla.checked ? posicion : null));
  casilla.onchange();
  el("con-turno").hidden = posicion === 0;
  el("con-turno").lastChild.textContent = posicion;
  el("solo-aqui").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  el("dialogo-de-compartir").showModal();
  el("enlace").select();
});

const pedido = Number.parseInt(new URLSearchParams(location.search).get("turno"), 10);
reproductor.velocidad = Number(el("velocidad").value);
if (cronica.fin || !Number.isNaN(pedido)) reproductor.ir(pedido || 0);
else reproductor.irAlFinal();
seguir(cronica, {
  alAvanzar: () => reproductor.continuar(),
  alConectar: (conectado) => (el("sin-conexion").hidden = conectado),
});
