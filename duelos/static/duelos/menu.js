// The title screen: who fights, and in which era.

import { crear } from "../nucleo/dom.js";
import { cuenta, refrescar } from "../nucleo/sesion.js";
import { cargarEpoca, cargarFigura, ICONOS, insignia, lamina } from "./arte.js";
import { mostrar } from "./escenario.js";
import { pedir, seguir } from "./espera.js";
import { $, recordado, recordar, REGLAS } from "./pagina.js";
import { dueloPendiente } from "./pendiente.js";

const MODOS = {
  zona: "Entra en la zona",
  choque: "Esquiva las patrullas",
  dialogo: "Pregunta antes de pelear",
  camara: "Busca con la cámara",
};
let elegido = null; // For a browser that keeps nothing.

export function personajeElegido(personajes, clave = recordado("personaje") ?? elegido) {
  if (!personajes.length) throw new Error("No hay personajes. Avisa a quien administra el servidor.");
  return personajes.find((personaje) => personaje.clave === clave) ?? personajes[0];
}

async function tarjetaDePersonaje(personaje, marcado) {
  const { clave, nombre, figura, descripcion, elementos, vida, control, habilidad, velocidad } = personaje;
  const atributos = Object.entries({ vida, control, habilidad, velocidad });
  const onchange = () => recordar("personaje", (elegido = clave));
  return crear(
    "label",
    { class: "personaje caja" },
    crear("input", { type: "radio", name: "personaje", class: "solo-lector", checked: marcado, onchange }),
    lamina((await cargarFigura(figura)).guardia, [8, 0, 52, 62]),
    crear("strong", {}, nombre),
    crear("span", {}, ...elementos.map(insignia)),
    crear("small", {}, descripcion),
    crear("small", { class: "tenue atributos" }, ...atributos.map((par) => crear("span", {}, par.join(" ")))),
  );
}

async function tarjetaDeEtapa(etapa, abierto) {
  const { clave, nombre, lugar, epoca, bloqueada, superada, premio } = etapa;
  const enDuelo = abierto?.etapa.clave === clave;
  const estado = enDuelo ? "Duelo en curso" : bloqueada ? "Bloqueada" : superada ? "✓ Superada" : `Jugar · +${premio} monedas`;
  const hoja = await cargarEpoca(epoca);
  const tarjeta = crear(
    "a",
    {
      class: `etapa caja ${enDuelo || !(bloqueada || superada) ? "siguiente" : ""}`,
      href: !bloqueada && `#${clave}`,
      style: `--epoca: ${hoja.color}`,
    },
    lamina(hoja.fondo, [48, 28, 160, 108]),
    crear("strong", {}, nombre),
    crear("small", { class: "tenue" }, lugar),
    crear("small", {}, etapa.enemigos > 1 ? `${etapa.enemigos} duelos seguidos` : MODOS[etapa.modo]),
    crear("b", {}, estado),
  );
  return crear("li", {}, tarjeta);
}

function ponerProgreso(etapas) {
  const ganadas = etapas.filter(({ superada }) => superada).length;
  const engranajes = etapas.map(({ superada }) => crear("span", { class: superada ? "" : "perdido" }, lamina(ICONOS.engranaje)));
  const texto = ganadas === etapas.length ? "¡El Gran Reloj vuelve a andar!" : `${ganadas} de ${etapas.length} engranajes`;
  $("progreso").replaceChildren(...engranajes, texto);
}

/** Resolves to the duel to go back to, if there is one. */
export async function mostrarMenu(senal) {
  mostrar(null);
  $("rotulo").textContent = "";
  $("bienvenida").hidden = Boolean(cuenta());
  $("campana").hidden = true;
  if (!cuenta()) return null;
  const abierto = await dueloPendiente(senal);
  if (abierto && abierto.estado !== "en_curso") return abierto;
  refrescar();
  const rutas = ["duelos/etapas", "duelos/personajes"];
  const [etapas, personajes] = await Promise.all(rutas.map((ruta) => pedir(senal, ruta)));
  const actual = personajeElegido(personajes);
  const [deHeroes, deEtapas] = await seguir(senal, Promise.all([
    Promise.all(personajes.map((personaje) => tarjetaDePersonaje(personaje, personaje === actual))),
    Promise.all(etapas.map((etapa) => tarjetaDeEtapa(etapa, abierto))),
  ]));
  $("personajes").replaceChildren(...deHeroes);
  $("etapas").replaceChildren(...deEtapas);
  $("elementos").replaceChildren(
    ...Object.entries(REGLAS.vence_a).map(([uno, otros]) => crear("li", {}, insignia(uno), " vence a ", ...otros.map(insignia))),
  );
  ponerProgreso(etapas);
  $("campana").hidden = false;
  document.querySelector(".etapa.siguiente")?.focus({ preventScroll: true });
  return abierto;
}
