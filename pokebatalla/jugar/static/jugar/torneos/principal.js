// Tournaments in the game: their screens, and the news of one's own on every other screen.

import "./lista.js";
import "./torneo.js";
import { reemplazar } from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { sondear } from "../../nucleo/sondeo.js";
import { marcar, ponerEnHora, reloj } from "../../torneos/reloj.js";
import { cerrado, comoVa } from "../../torneos/textos.js";
import { trasLaBatalla } from "../batalla/final.js";
import { repintar, rutaActual } from "../navegacion.js";
import { enInicio } from "../pantallas/inicio.js";
import { alEvento, orden } from "../servidor.js";

/** @import { EventoTorneo, ResumenDeTorneo } from "mensajes" */

const ENTRE_VISTAZOS = 15000;
const acceso = {
  titulo: "Torneos",
  detalle: "Juega u organiza uno",
  ruta: "torneos",
  icono: "trofeo",
};
const SIN_NOVEDAD = { ...acceso };
/** The tournament that the player's battles belong to. It outlasts its end by one result. */
let propio = 0;
/** @type {EventoTorneo | null} */
let aviso = null;

/** Has the first screen's card name the player's tournament, or one that is about to start. */
async function echarUnVistazo() {
  /** @type {{torneos: ResumenDeTorneo[], tuyo: number | null} | null} */
  const lista = await orden("torneos").catch(() => null);
  if (!lista) return;
  const suyo = lista.torneos.find(({ id_torneo }) => id_torneo === lista.tuyo);
  const nuevo = lista.torneos.find(({ estado }) => estado === "inscripcion");
  if (suyo || !aviso || !cerrado(aviso)) propio = suyo?.id_torneo ?? 0;
  const antes = JSON.stringify(acceso);
  Object.assign(acceso, SIN_NOVEDAD, nuevo && { detalle: "¡Inscripción abierta!" });
  if (suyo)
    Object.assign(acceso, { titulo: "Tu torneo", detalle: comoVa(suyo), ruta: `torneo/${propio}` });
  if (enLaPrimeraPantalla() && antes !== JSON.stringify(acceso)) repintar();
}

function enLaPrimeraPantalla() {
  return document.body.dataset.modo === "juego" && !rutaActual().nombre;
}

function pintarLaVuelta() {
  const cuenta = aviso?.estado === "en_curso" && aviso.sistema !== "continuo" && aviso.segundos;
  const noticia = aviso?.ronda && [
    `${cerrado(aviso) ? "Quedas" : "Vas"} ${aviso.puesto}.º de ${aviso.inscritos}. `,
    ...(cuenta ? ["Próxima ronda en ", reloj()] : [aviso.mensaje]),
  ];
  reemplazar(pie, ...(noticia || []));
  marcar();
}

const pie = crear("p", { role: "status" });

enInicio(acceso);
trasLaBatalla(() => {
  if (!propio) return null;
  pintarLaVuelta();
  const vuelta = crear(
    "a",
    { class: "boton primario grande", href: `#/torneo/${propio}` },
    "Ver el torneo",
  );
  return crear("div", { class: "vuelta-al-torneo" }, pie, vuelta);
});

alEvento("torneo", (/** @type {EventoTorneo} */ evento) => {
  aviso = evento;
  propio = evento.situacion === "expulsado" ? 0 : evento.id_torneo;
  const { nombre, argumento } = rutaActual();
  if (nombre !== "torneo" || argumento === `${evento.id_torneo}`) ponerEnHora(evento);
  pintarLaVuelta();
  const aLaVista = nombre === "torneo" || pie.isConnected;
  const urgente = ["por_jugar", "ausente", "expulsado", "fin"].includes(evento.situacion);
  if (urgente && !aLaVista) avisar(`${evento.nombre}: ${evento.mensaje}`);
  if (enLaPrimeraPantalla()) echarUnVistazo();
});
alEvento("inicio", () => {
  if (aviso && (cerrado(aviso) || aviso.situacion === "eliminado")) propio = 0;
  aviso = null;
  // A tournament's first battle can start, and even end, before its first notice comes.
  if (!propio) echarUnVistazo();
});
alEvento("sesion", echarUnVistazo);
alEvento("torneo_dejado", () => {
  [propio, aviso] = [0, null];
});
alEvento("salida", () => {
  [propio, aviso] = [0, null];
});
addEventListener("hashchange", () => enLaPrimeraPantalla() && echarUnVistazo());
sondear(echarUnVistazo, { pausa: ENTRE_VISTAZOS, si: enLaPrimeraPantalla });
