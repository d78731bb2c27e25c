// One duel on screen. The server decides everything: this acts out its events and sends choices.

import { avisar } from "../../nucleo/sesion.js";
import { cargarFigura } from "../arte.js";
import { decir } from "../charla.js";
import { mostrar } from "../escenario.js";
import { esperar, pedir, seguir, tras } from "../espera.js";
import { $ } from "../pagina.js";
import { deberResultado } from "../pendiente.js";
import { sonar } from "../sonido.js";
import { animar } from "./animacion.js";
import { elegirJugada, ponerJugadas } from "./jugadas.js";
import { ponerFicha, ponerVida, Reloj, soltarCifra } from "./marcador.js";
import { relatar, relatarSuceso } from "./relato.js";
import { Ring } from "./ring.js";

const REINTENTO = 1000;
const RENDIRSE = { nombre: "¿Te rindes?", texto: "Perderás este duelo. El reloj sigue corriendo.", opciones: ["Seguir peleando", "Sí, me rindo"] };
const OTRO = { jugador: "enemigo", enemigo: "jugador" };

/** Plays the duel to its end, and resolves to it. With `retomado`, its past is not acted out. */
export async function librar(senal, visita, duelo, retomado) {
  const reloj = new Reloj(duelo);
  deberResultado(duelo);
  try {
    const figuras = [duelo.jugador, ...duelo.rivales].map(({ figura }) => cargarFigura(figura));
    const escena = new Escena(senal, visita, await seguir(senal, Promise.all(figuras)));
    await escena.abrir(duelo, retomado);
    for (;;) {
      await escena.ponerAlDia(duelo);
      if (duelo.estado !== "en_curso") break;
      let jugada = await elegirJugada(senal, duelo, reloj.segundosDeTurno);
      if (jugada?.accion === "rendirse" && (await decir(senal, RENDIRSE)) === 0) jugada = null;
      duelo = await enviar(senal, duelo.id, jugada);
      reloj.poner(duelo);
    }
    $("rendirse").hidden = true;
    await escena.cerrar(duelo);
    return duelo;
  } finally {
    reloj.parar();
    $("rendirse").hidden = true;
    $("cifras").replaceChildren();
  }
}

/** After a failure it only asks how things stand, for as long as the server takes to return. */
async function enviar(senal, id, jugada) {
  for (;;) {
    try {
      return await (jugada ? pedir(senal, `duelos/${id}/acciones`, jugada) : pedir(senal, `duelos/${id}`));
    } catch (error) {
      const pasajero = error.estado === 0 || error.estado >= 500;
      if (!pasajero && error.error !== "duelo_terminado") throw error;
      if (pasajero) {
        avisar(error.mensaje, "error");
        await esperar(senal, (resolver, mientras) => tras(REINTENTO, resolver, mientras));
      }
      jugada = null;
    }
  }
}

class Escena {
  #vistos = 0;
  #rival = -1;

  constructor(senal, visita, [heroe, ...hojas]) {
    Object.assign(this, { senal, visita, hojas, ring: new Ring(visita.epoca, heroe, hojas[0]) });
  }

  async abrir(duelo, retomado) {
    $("relato").replaceChildren();
    ponerJugadas(duelo);
    ponerFicha("jugador", { ...duelo.jugador, vida: retomado ? duelo.jugador.vida : duelo.jugador.vida_maxima });
    mostrar(this.ring);
    Object.assign($("rendirse"), { hidden: false, disabled: true });
    $("a-etapas").hidden = true;
    if (!retomado) return this.#presentar(duelo, 0);
    this.#vistos = duelo.sucesos.length;
    this.#rival = duelo.rival;
    this.ring.presentar(this.hojas[duelo.rival]);
    relatar(duelo.estado === "en_curso" ? "El duelo sigue donde lo dejaste." : "El duelo terminó mientras no estabas.");
    if (this.#vistos) relatarSuceso(duelo.sucesos.at(-1), duelo.rivales[duelo.sucesos.at(-1).rival]);
  }

  async ponerAlDia(duelo) {
    for (const suceso of duelo.sucesos.slice(this.#vistos)) {
      if (suceso.rival !== this.#rival) await this.#presentar(duelo, suceso.rival);
      await this.#representar(suceso, duelo.rivales[suceso.rival]);
    }
    this.#vistos = duelo.sucesos.length;
    if (duelo.rival !== this.#rival) await this.#presentar(duelo, duelo.rival);
    this.#fichar(duelo, duelo.rival, duelo.enemigo.vida);
    this.ring.jugador.escudo = duelo.jugador.defendiendo;
    this.ring.enemigo.cargando = duelo.enemigo.anunciado;
    if (duelo.jugador.nivel === 1 && !this.#vistos && duelo.estado === "en_curso") relatar("Elige un ataque que venza a su elemento.");
  }

  async cerrar({ estado, opcional }) {
    const gana = estado === "victoria";
    Object.assign(this.ring.jugador, { caido: !gana, escudo: false, trofeo: gana && !opcional });
    Object.assign(this.ring.enemigo, { caido: gana, cargando: false });
    Object.assign($("resultado"), { textContent: gana ? "Victoria" : "Derrota", hidden: false });
    $("resultado").dataset.estado = estado;
    $("a-etapas").hidden = false;
    sonar(estado);
    await animar(this.senal, this.ring, { tipo: "resultado", quien: gana ? "jugador" : "enemigo" });
  }

  #fichar({ rivales }, puesto, vida) {
    ponerFicha("enemigo", { ...rivales[puesto], vida }, rivales.length > 1 ? ` · ${puesto + 1}/${rivales.length}` : "");
  }

  async #presentar(duelo, puesto) {
    const { nombre, vida_maxima } = duelo.rivales[puesto];
    const encuentro = this.visita.etapa.encuentros.find((otro) => otro.nombre === nombre);
    this.#rival = puesto;
    this.ring.presentar(this.hojas[puesto]);
    this.#fichar(duelo, puesto, vida_maxima);
    relatar(`¡${nombre}! ${encuentro?.descripcion ?? ""}`);
    sonar("reto");
    await animar(this.senal, this.ring, { tipo: "entrada", quien: "enemigo" });
  }

  #representar(suceso, rival) {
    const { senal, ring } = this;
    const { quien, accion, elemento } = suceso;
    if (accion !== "atacar") {
      const tipo = accion === "defender" ? "defensa" : "anuncio";
      Object.assign(ring[quien], tipo === "defensa" ? { escudo: true } : { cargando: true });
      relatarSuceso(suceso, rival);
      sonar(tipo);
      return animar(senal, ring, { tipo, quien });
    }
    return animar(senal, ring, { tipo: suceso.fuerte ? "fuerte" : "ataque", quien, elemento }, () => {
      const blanco = OTRO[quien];
      const vida = suceso[`vida_${blanco}`];
      Object.assign(ring[blanco], { escudo: false, caido: vida === 0 });
      ring[quien].cargando = false;
      if (vida === 0) ring[blanco].cargando = false;
      ponerVida(blanco, vida);
      soltarCifra(blanco, suceso);
      relatarSuceso(suceso, rival);
      sonar(suceso.efectividad > 1 || suceso.fuerte ? "eficaz" : "golpe");
    });
  }
}
