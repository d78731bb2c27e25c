// Tournaments in the game: their screens, and the news of one's own on every other screen.

import "./lista.js";
import { reemplazar } from "../../nucleo/controles.js";
import { mantenerDespierto } from "../../nucleo/despierto.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { sondear } from "../../nucleo/sondeo.js";
import { marcar, ponerEnHora, reloj } from "../../torneos/reloj.js";
import { cerrado, comoVa, esperaOtraRonda, sigueJugando } from "../../torneos/textos.js";
import { trasLaBatalla } from "../batalla/final.js";
import { almacen, juego } from "../estado.js";
import { repintar, rutaActual } from "../navegacion.js";
import { enInicio } from "../pantallas/inicio.js";
import { alEvento, conexion, orden } from "../servidor.js";
import { entreLecturas } from "./torneo.js";

/** The first screen's card: it names the player's tournament, or one that is about to start. */
function acceso() {
  const { torneos = [], tuyo = null } = juego.torneos ?? {};
  const suyo = torneos.find(({ id_torneo }) => id_torneo === tuyo);
  if (suyo)
    return { titulo: "Tu torneo", detalle: comoVa(suyo), ruta: `torneo/${tuyo}`, icono: "trofeo" };
  const abierto = torneos.some(({ estado }) => estado === "inscripcion");
  const detalle = abierto ? "¡Inscripción abierta!" : "Juega u organiza uno";
  return { titulo: "Torneos", detalle, ruta: "torneos", icono: "trofeo" };
}

async function echarUnVistazo() {
  const lista = await orden("torneos").catch(() => null);
  if (!lista) return;
  const [antes, aviso] = [JSON.stringify(acceso()), juego.avisoDeTorneo];
  almacen.poner({ torneos: lista });
  if (lista.tuyo || !aviso || !cerrado(aviso)) almacen.poner({ torneoPropio: lista.tuyo ?? 0 });
  if (enLaPrimeraPantalla() && antes !== JSON.stringify(acceso())) repintar();
}

function enLaPrimeraPantalla() {
  return document.body.dataset.modo === "juego" && !rutaActual().nombre;
}

function pintarLaVuelta() {
  const aviso = juego.avisoDeTorneo;
  const cuenta = aviso && esperaOtraRonda(aviso, aviso);
  const noticia = aviso?.ronda && [
    `${cerrado(aviso) ? "Quedas" : "Vas"} ${aviso.puesto}.º de ${aviso.inscritos}. `,
    ...(cuenta ? ["Próxima ronda en ", reloj()] : [aviso.mensaje]),
  ];
  reemplazar(pie, ...(noticia || []));
  marcar();
}

/** No event tells of the results of others, which move the player's place. */
async function releerLaVuelta() {
  const [id, antes] = [juego.torneoPropio, juego.avisoDeTorneo];
  const torneo = await orden("torneo", [id], { rondas: "no" });
  if (!torneo.tu || id !== juego.torneoPropio || antes !== juego.avisoDeTorneo) return;
  if (!pie.isConnected || torneo.tu.situacion === "jugando") return;
  almacen.poner({ avisoDeTorneo: { ...torneo, ...torneo.tu, evento: "torneo" } });
  ponerEnHora(torneo);
  pintarLaVuelta();
}

/** A player waits minutes between battles, and a phone that sleeps misses the next. */
function velar() {
  const { torneoPropio, avisoDeTorneo: aviso, vela } = juego;
  const libre = aviso && (!sigueJugando(aviso) || aviso.pausado_por === "ronda");
  if (!torneoPropio || libre) {
    vela?.abort();
    almacen.poner({ vela: null });
  } else if (!vela) {
    const nueva = new AbortController();
    almacen.poner({ vela: nueva });
    mantenerDespierto(nueva.signal);
    alEvento("salida", () => nueva.abort(), nueva.signal);
  }
}

const pie = crear("p", { role: "status" });

enInicio(acceso);
almacen.observar(["torneoPropio", "avisoDeTorneo"], velar);
sondear(releerLaVuelta, {
  pausa: () => entreLecturas(juego.avisoDeTorneo?.inscritos ?? 0),
  si: () => pie.isConnected && conexion.conectada && juego.torneoPropio > 0,
});
trasLaBatalla(() => {
  if (!juego.torneoPropio) return null;
  pintarLaVuelta();
  const vuelta = crear(
    "a",
    { class: "boton primario grande", href: `#/torneo/${juego.torneoPropio}` },
    "Ver el torneo",
  );
  return crear("div", { class: "vuelta-al-torneo" }, pie, vuelta);
});

alEvento("torneo", (evento) => {
  const torneoPropio = evento.situacion === "expulsado" ? 0 : evento.id_torneo;
  almacen.poner({ avisoDeTorneo: evento, torneoPropio });
  const { nombre, argumento } = rutaActual();
  if (nombre !== "torneo" || argumento === `${evento.id_torneo}`) ponerEnHora(evento);
  pintarLaVuelta();
  const aLaVista = nombre === "torneo" || pie.isConnected;
  const urgente = ["por_jugar", "ausente", "expulsado", "fin"].includes(evento.situacion);
  if (urgente && !aLaVista) avisar(`${evento.nombre}: ${evento.mensaje}`);
  if (enLaPrimeraPantalla()) echarUnVistazo();
});
alEvento("inicio", () => {
  const aviso = juego.avisoDeTorneo;
  if (aviso && (cerrado(aviso) || aviso.situacion === "eliminado"))
    almacen.poner({ torneoPropio: 0 });
  almacen.poner({ avisoDeTorneo: null });
  // A tournament's first battle can start, and even end, before its first notice comes.
  if (!juego.torneoPropio) echarUnVistazo();
});
alEvento("sesion", echarUnVistazo);
alEvento("torneo_dejado", () => almacen.poner({ torneoPropio: 0, avisoDeTorneo: null }));
alEvento("novedad", () => enLaPrimeraPantalla() && echarUnVistazo());
alEvento("batalla", () => juego.batalla || echarUnVistazo());
addEventListener("hashchange", () => enLaPrimeraPantalla() && echarUnVistazo());
