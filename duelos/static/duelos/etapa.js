// A stage from start to finish: its story, the search for its enemy, and the duels on the way.

import { refrescar } from "../nucleo/sesion.js";
import { Busqueda } from "./camara/busqueda.js";
import { encender } from "./camara/camara.js";
import { conversar, decir } from "./charla.js";
import { librar } from "./duelo/duelo.js";
import { explicar } from "./duelo/relato.js";
import { mostrar } from "./escenario.js";
import { esperar, pedir, seguir } from "./espera.js";
import { Final } from "./final.js";
import { personajeElegido } from "./menu.js";
import { Mundo } from "./mundo/mundo.js";
import { $ } from "./pagina.js";
import { darPorVisto, dueloEnCurso, dueloPendiente } from "./pendiente.js";
import { Visita } from "./visita.js";

/** Resolves to the key of the stage to play next, or to "" for the menu. */
export async function jugarEtapa(senal, clave) {
  const rutas = [`duelos/etapas/${encodeURIComponent(clave)}`, "duelos/personajes"];
  // First, since settling a duel that ended unseen may be what opens this stage.
  const pendiente = await dueloPendiente(senal);
  if (pendiente && pendiente.estado !== "en_curso" && pendiente.etapa.clave !== clave) return irAlDuelo(senal, pendiente);
  const [etapa, personajes] = await Promise.all(rutas.map((ruta) => pedir(senal, ruta)));
  const abierto = pendiente?.etapa.clave === etapa.clave ? pendiente : null;
  const visita = await seguir(senal, Visita.cargar(etapa, personajeElegido(personajes, abierto?.personaje)));
  $("rotulo").textContent = etapa.nombre;
  $("objetivo").textContent = etapa.objetivo;
  // A duel's clock is already running, so it cannot wait for the permission prompt.
  if (abierto?.estado === "en_curso" && etapa.modo === "camara" && visita.notas.camara) encender(senal);

  let duelo = abierto ? await librar(senal, visita, abierto, true) : await explorar(senal, visita, true);
  while (duelo.estado !== "victoria" || duelo.opcional) {
    const gana = duelo.estado === "victoria";
    const { vencidos, retado } = visita.notas;
    if (gana) visita.anotar({ vencidos: [...vencidos, retado] });
    const opciones = gana ? ["Continuar"] : ["Revancha", "Volver a explorar"];
    const elegida = await anunciar(senal, { nombre: duelo.enemigo.nombre, texto: explicar(duelo), opciones });
    if (!gana && elegida === 1) visita.anotar({ lugar: null });
    duelo = await (!gana && elegida === 0 ? retar(senal, visita, duelo.opcional) : explorar(senal, visita));
  }
  return celebrar(senal, visita, duelo);
}

/** Lets the player roam until a duel starts, and resolves to how it ended. */
async function explorar(senal, visita, llegando = false) {
  const { etapa } = visita;
  const escena = etapa.modo === "camara" ? new Busqueda(visita) : new Mundo(visita);
  mostrar(escena);
  if (llegando) await recibir(senal, visita);
  for (;;) {
    const hallado = await escena.explorar(senal);
    const revelar = () => visita.anotar({ revelado: true });
    if (hallado.dialogo && !(await conversar(senal, hallado, etapa.dialogos, revelar))) continue;
    visita.anotar({ retado: etapa.encuentros.indexOf(hallado) });
    return retar(senal, visita, hallado.opcional ? hallado.enemigo : null);
  }
}

async function recibir(senal, visita) {
  const { etapa, notas } = visita;
  const relato = { nombre: etapa.lugar || etapa.nombre, texto: etapa.introduccion };
  if (etapa.modo !== "camara") {
    if (!notas.lugar && relato.texto) await decir(senal, relato);
    return;
  }
  relato.texto += " La imagen no sale de este aparato.";
  const camara = (await decir(senal, { ...relato, opciones: ["Abrir la cámara", "Jugar sin cámara"] })) === 0;
  visita.anotar({ camara });
  if (!camara) return;
  $("objetivo").textContent = "Esperando tu permiso para usar la cámara…";
  const causa = await seguir(senal, encender(senal));
  $("objetivo").textContent = etapa.objetivo;
  if (causa) await decir(senal, { nombre: "Sin cámara", texto: `${causa}. Jugarás sobre un fondo dibujado.` });
}

async function retar(senal, visita, opcional) {
  const { etapa, personaje, notas } = visita;
  const abierto = await dueloEnCurso(senal);
  if (abierto) {
    const texto = `Tienes otro en ${abierto.etapa.nombre}. Si empiezas este, lo pierdes.`;
    const elegida = await decir(senal, { nombre: "Ya estás en un duelo", texto, opciones: ["Volver a ese duelo", "Perderlo y empezar este"] });
    if (elegida === 0) return irAlDuelo(senal, abierto);
  }
  const reto = { etapa: etapa.id, personaje: personaje.id, opcional, revelado: Boolean(notas.revelado) };
  return librar(senal, visita, await pedir(senal, "duelos", reto), false);
}

/** Leaves this screen, so it never resolves. */
function irAlDuelo(senal, { etapa }) {
  const destino = `#${encodeURIComponent(etapa.clave)}`;
  return esperar(senal, () => {
    if (location.hash === destino) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.replace(destino);
  });
}

/** Speaks under the Victoria or Derrota sign, and takes the sign down. */
async function anunciar(senal, frase) {
  darPorVisto();
  const elegida = await decir(senal, frase);
  $("resultado").hidden = true;
  return elegida;
}

async function celebrar(senal, visita, duelo) {
  const { etapa } = visita;
  visita.olvidar();
  refrescar();
  const etapas = await pedir(senal, "duelos/etapas");
  const siguiente = etapas[etapas.findIndex(({ id }) => id === etapa.id) + 1];
  const nombre = `${etapa.nombre}: etapa superada${duelo.premio ? ` · +${duelo.premio} monedas` : ""}`;
  const texto = `${duelo.motivo === "tiempo" ? explicar(duelo) : ""} ${etapa.desenlace}`;
  if (siguiente) {
    const opciones = [`Seguir: ${siguiente.nombre}`, "Ver las etapas"];
    return (await anunciar(senal, { nombre, texto, opciones })) === 0 ? siguiente.clave : "";
  }
  await anunciar(senal, { nombre, texto });
  mostrar(await seguir(senal, Final.cargar(etapas, visita.heroe)));
  Object.assign($("resultado"), { textContent: "Fin", hidden: false });
  const despedida = "Gracias por jugar. Cada personaje pelea distinto: prueba la campaña con otro.";
  await anunciar(senal, { nombre: visita.personaje.nombre, texto: despedida, opciones: ["Ver las etapas"] });
  return "";
}
