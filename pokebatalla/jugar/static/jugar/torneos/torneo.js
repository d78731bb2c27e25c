// One tournament: the player's place, the battles to watch meanwhile, and the standings.

import { contar, jugador } from "../../batallas/nombres.js";
import { verBatalla } from "../../batallas/visor.js";
import { boton, confirmar, enlace, reemplazar } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { explicar } from "../../nucleo/errores.js";
import { sondear } from "../../nucleo/sondeo.js";
import { botonesDeDireccion } from "../../torneos/direccion.js";
import { marcar, ponerEnHora, reloj } from "../../torneos/reloj.js";
import {
  admiteJugadores,
  comoMuyTarde,
  comoVa,
  condiciones,
  enfrentados,
  esperaOtraRonda,
  podio,
  sinTiempo,
} from "../../torneos/textos.js";
import { juego } from "../estado.js";
import { invitacion } from "../invitacion.js";
import { pantalla } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { alEvento, conexion, emitir, orden, usuario } from "../servidor.js";
import { actualizar } from "../situacion.js";

/** @import { DatosDeTorneo, FilaDeTorneo } from "mensajes" */

const ENTRE_LECTURAS = 1000;
// So that the players of a large tournament together ask no more than 140 times a second.
const ESPERA_POR_JUGADOR = 7;
const BATALLAS_A_LA_VISTA = 4;
const FUERA = ["retirado", "ausente"];

/** @param {number} inscritos */
export function entreLecturas(inscritos) {
  return Math.max(ENTRE_LECTURAS, inscritos * ESPERA_POR_JUGADOR);
}

/** @param {unknown} fallo */
const codigo = (fallo) => /** @type {{error?: string}} */ (fallo).error;

/**
 * Clears what stands in a newcomer's way, asking first.
 * @param {string} id
 * @returns {Promise<unknown>}
 */
async function unirse(id) {
  try {
    return await orden("unirse_torneo", [id]);
  } catch (fallo) {
    if (codigo(fallo) === "ya_en_torneo") {
      if (!(await confirmar("¿Cambiar de torneo?", explicar(fallo), "Dejarlo y apuntarme"))) return;
      await orden("salir_torneo");
    } else if (codigo(fallo) === "pocos_pokemon" && juego.sobres) {
      const detalle = "En este torneo juegas con tus Pokémon, y aún te faltan.";
      if (!(await confirmar("¿Abrir un sobre?", detalle, "Abrirlo y apuntarme"))) return;
      await orden("abrir_sobre", ["ultimo"]).finally(actualizar);
    } else throw fallo;
    return orden("unirse_torneo", [id]);
  }
}

class Vista {
  #id;
  #senal;
  #cabeza = crear("div", { class: "pila", tabindex: -1 });
  #visor = crear("section", { "aria-label": "Arena", hidden: true });
  #listas = crear("div", { class: "pila", tabindex: -1 });
  #mirando = 0;
  #mirada = new AbortController();
  #rechazo = "";
  #pausa = ENTRE_LECTURAS;
  #lecturas = 0;
  partes = [this.#cabeza, this.#visor, this.#listas];

  /**
   * @param {string} id
   * @param {AbortSignal} senal
   */
  constructor(id, senal) {
    this.#id = id;
    this.#senal = senal;
    const releer = sondear(() => this.leer(), {
      pausa: () => this.#pausa,
      si: () => conexion.conectada,
      senal,
    });
    alEvento("torneo", releer, senal);
    senal.addEventListener("abort", () => this.#mirada.abort());
  }

  async apuntarse() {
    this.#rechazo = "";
    await unirse(this.#id).catch((fallo) => {
      this.#rechazo = explicar(fallo);
    });
    await this.leer();
  }

  async leer() {
    const esta = ++this.#lecturas;
    /** @type {DatosDeTorneo} */
    const torneo = await orden("torneo", [this.#id], { rondas: "no" });
    if (this.#senal.aborted || esta !== this.#lecturas) return;
    ponerEnHora(torneo);
    reemplazar(this.#cabeza, this.#lugar(torneo), this.#pasos(torneo));
    reemplazar(this.#listas, ...this.#resto(torneo));
    marcar();
    this.#pausa = entreLecturas(torneo.inscritos);
  }

  /** @param {DatosDeTorneo} torneo */
  #lugar(torneo) {
    const { tu, ronda, estado, segundos, sistema } = torneo;
    const conPuesto = tu && ronda > 0 && estado !== "cancelado" && tu.situacion !== "expulsado";
    const cuenta =
      sistema === "continuo"
        ? segundos && "Quedan "
        : esperaOtraRonda(torneo, tu) && "Próxima ronda en ";
    const mensaje = tu?.mensaje ?? torneo.motivo_de_pausa;
    const fin = torneo.diriges && comoMuyTarde(torneo);
    return crear(
      "section",
      { class: "portada lugar-en-torneo" },
      crear("p", { class: "antetitulo" }, comoVa(torneo)),
      crear("h2", {}, torneo.nombre),
      crear("small", { class: "tenue" }, condiciones(torneo)),
      conPuesto &&
        crear(
          "p",
          { class: "mi-puesto" },
          crear("b", { class: "cartel" }, `${tu.puesto}.º`),
          ` de ${torneo.inscritos} · ${contar(tu.puntos, "punto")}`,
        ),
      mensaje && crear("p", {}, mensaje),
      Boolean(cuenta) && crear("p", { class: "cartel proxima" }, cuenta, reloj()),
      fin && crear("small", { class: "tenue" }, fin),
      torneo.podio.length > 0 && podio(torneo.podio),
    );
  }

  /** @param {DatosDeTorneo} torneo */
  #pasos(torneo) {
    const { tu } = torneo;
    /** @type {import("../../torneos/direccion.js").Mando} */
    const mando = {
      mandar: (accion, ...argumentos) =>
        orden(`${accion}_torneo`, [this.#id, ...argumentos]).finally(() => this.leer()),
      leer: () => orden("torneo", [this.#id]),
    };
    const puede = tu ? FUERA.includes(tu.situacion) && !sinTiempo(torneo) : admiteJugadores(torneo);
    const apuntarse = () => this.apuntarse();
    const proyectar = { class: "boton", href: torneo.proyector, target: "_blank" };
    return crear(
      "div",
      { class: "pasos-del-torneo" },
      this.#rechazo && crear("p", { class: "aviso error", role: "alert" }, this.#rechazo),
      puede && boton(tu ? "Volver al torneo" : "Apuntarme", apuntarse, "primario grande"),
      ...mientrasEspera(torneo),
      ...(torneo.diriges
        ? [...botonesDeDireccion(torneo, mando), crear("a", proyectar, "Proyectar")]
        : []),
    );
  }

  /** @param {DatosDeTorneo} torneo */
  #resto(torneo) {
    const batallas = torneo.en_juego
      .filter((cruce) => cruce.id_batalla)
      .slice(0, BATALLAS_A_LA_VISTA);
    const paraMirar = batallas.map((cruce) => {
      const id = cruce.id_batalla ?? 0;
      return crear(
        "li",
        { "aria-current": id === this.#mirando && "true" },
        crear("div", {}, crear("b", {}, enfrentados(cruce))),
        boton("Mirar", () => this.#mirar(id), "chico", {
          "aria-label": `Mirar ${enfrentados(cruce)}`,
          "data-clave": id,
        }),
      );
    });
    const filas = torneo.clasificacion.filter(({ plaza }) => plaza !== "expulsado");
    const dentro =
      torneo.tu && ![...FUERA, "fin", "expulsado", "eliminado"].includes(torneo.tu.situacion);
    return [
      this.#mirando > 0 && boton("Dejar de mirar", () => this.#mirar(0), "chico discreto"),
      torneo.estado === "inscripcion" && invitacion(`torneo/${torneo.id_torneo}?unirse`),
      seccion(`En juego: ${torneo.en_juego.length}`, paraMirar),
      seccion(
        torneo.ronda ? "Clasificación" : "Apuntados",
        filas.map((fila) => linea(fila, torneo)),
      ),
      !torneo.diriges &&
        crear(
          "a",
          { class: "boton discreto", href: torneo.proyector, target: "_blank" },
          "Ver en grande",
        ),
      dentro && boton("Dejar el torneo", () => this.#dejar(torneo), "discreto"),
    ];
  }

  /** @param {number} id With 0, none. */
  #mirar(id) {
    this.#mirada.abort();
    [this.#mirando, this.#mirada] = [id, new AbortController()];
    this.#visor.hidden = !id;
    if (id) {
      verBatalla(this.#visor, id, { nodos: PAGINA.nodos, senal: this.#mirada.signal }).then(() =>
        this.#visor.scrollIntoView({ block: "nearest" }),
      );
    }
    return this.leer();
  }

  /** @param {DatosDeTorneo} torneo */
  async #dejar({ sistema, estado }) {
    const sinVuelta = sistema === "eliminatoria" && estado !== "inscripcion";
    const detalle = sinVuelta
      ? "Perderás tu próximo cruce, aunque sea la final."
      : "Si vuelves, conservas tus puntos. Quien lo deja a medias no puede ganarlo.";
    if (!(await confirmar("¿Dejar el torneo?", detalle, "Dejarlo"))) return;
    await orden("salir_torneo");
    emitir({ evento: "torneo_dejado" });
    await this.leer();
  }
}

/**
 * Neither is a battle, so the next one still starts, and covers whichever is on show.
 * @param {DatosDeTorneo} torneo
 */
function mientrasEspera({ id_torneo: id, tu, clasificacion }) {
  if (!tu || !["esperando", "descansa"].includes(tu.situacion)) return [];
  const fila = clasificacion.find((una) => una.usuario === usuario());
  const jugo = juego.terminadas.length > 0 || (fila && fila.victorias + fila.derrotas > 0);
  return [
    jugo && enlace("Mi análisis", "analisis"),
    enlace("Un problema", `problema?volver=torneo/${id}`),
  ];
}

/**
 * @param {FilaDeTorneo} fila
 * @param {DatosDeTorneo} torneo
 */
function linea({ puesto, usuario: nombre, puntos, desempate, plaza }, { ronda }) {
  const detalle = `Desempate ${desempate}${plaza === "activo" ? "" : ` · ${plaza}`}`;
  return crear(
    "li",
    { "aria-current": nombre === usuario() && "true" },
    ronda > 0 && crear("span", { class: "puesto cartel" }, puesto),
    crear("div", {}, crear("b", {}, jugador(nombre)), ronda > 0 && crear("small", {}, detalle)),
    ronda > 0 && crear("b", {}, contar(puntos, "punto")),
  );
}

/**
 * @param {string} titulo
 * @param {Node[]} lineas
 */
function seccion(titulo, lineas) {
  return (
    lineas.length > 0 &&
    crear(
      "section",
      { class: "lista-del-torneo" },
      crear("h2", {}, titulo),
      crear("ul", { class: "filas" }, ...lineas),
    )
  );
}

pantalla("torneo", {
  titulo: "Torneo",
  volver: "torneos",
  async pintar({ argumento: id, consulta, senal, alCambiar }) {
    const vista = new Vista(id, senal);
    alCambiar(() => vista.leer());
    await vista.leer();
    if (consulta.has("unirse")) {
      // Once: a reload, or the return from a battle, must not bring back someone who has left.
      consulta.delete("unirse");
      history.replaceState(null, "", `#/torneo/${encodeURIComponent(id)}`);
      vista.apuntarse();
    }
    return vista.partes;
  },
});
