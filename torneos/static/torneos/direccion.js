// The organiser's controls, for the projector and the game.

import { jugador } from "../batallas/nombres.js";
import { boton, confirmar, dialogo, formulario, reemplazar } from "../nucleo/controles.js";
import { avisar, crear } from "../nucleo/dom.js";
import { sondear } from "../nucleo/sondeo.js";
import { cerrado, comoMuyTarde, comoVa, enfrentados, nombreDeRonda, resultado } from "./textos.js";

/**
 * @import { DatosDeCruce, DatosDeTorneo, FilaDeTorneo } from "mensajes"
 *
 * @typedef {object} Mando
 * @property {(accion: string, ...argumentos: (string | number)[]) => Promise<unknown>} mandar
 *   Sends `<accion>_torneo`, with what follows the tournament's id.
 * @property {() => Promise<DatosDeTorneo>} leer With its rounds.
 */

const CRUCES_A_LA_VISTA = 150;
const ENTRE_LECTURAS = 1000;

/**
 * The one step that the tournament waits for, and the way to all the rest.
 * @param {DatosDeTorneo} torneo
 * @param {Mando} mando
 */
export function botonesDeDireccion({ estado }, mando) {
  return [
    estado === "inscripcion" && boton("Empezar", () => mando.mandar("iniciar"), "primario"),
    estado === "pausado" && boton("Seguir", () => mando.mandar("iniciar"), "primario"),
    estado === "en_curso" && boton("Pausar", () => mando.mandar("pausar")),
    boton("Dirigir…", () => abrirDireccion(mando)),
  ];
}

/** @param {Mando} mando */
async function abrirDireccion(mando) {
  const torneo = await mando.leer();
  const listas = crear("div", { class: "pila direccion", tabindex: -1 });
  /** @type {Mando["mandar"]} */
  const mandar = async (accion, ...argumentos) => {
    await mando.mandar(accion, ...argumentos);
    releer();
  };
  const abierto = new AbortController();
  const releer = sondear(async () => pintar(await mando.leer()), {
    pausa: ENTRE_LECTURAS,
    senal: abierto.signal,
  });
  /** @param {DatosDeTorneo} ahora */
  const pintar = (ahora) =>
    reemplazar(
      listas,
      crear("p", { class: "tenue" }, `${comoVa(ahora)}. ${comoMuyTarde(ahora)}`),
      ...cierres(ahora, mandar),
      ...jugadores(ahora, mandar),
      ...cruces(ahora, mandar),
    );
  const renombrar = async (/** @type {Record<string, string>} */ { nombre }) => {
    await mandar("renombrar", nombre);
    caja.close();
    avisar("Nombre cambiado.", "exito");
  };
  const campo = crear("input", {
    name: "nombre",
    value: torneo.nombre,
    maxlength: 60,
    required: true,
  });
  pintar(torneo);
  const caja = dialogo(
    "Dirigir el torneo",
    formulario(
      "con-boton",
      renombrar,
      crear("label", { class: "campo" }, "Nombre", campo),
      crear("button", { class: "boton", type: "submit" }, "Cambiar"),
    ),
    listas,
  );
  caja.addEventListener("close", () => abierto.abort());
}

/**
 * @param {DatosDeTorneo} torneo
 * @param {Mando["mandar"]} mandar
 */
function cierres(torneo, mandar) {
  if (cerrado(torneo)) return [];
  /** @type {(accion: string, verbo: string, detalle: string) => Node} */
  const cierre = (accion, verbo, detalle) =>
    boton(verbo, async () => {
      if (await confirmar(`¿${verbo}?`, `${detalle} No se puede deshacer.`, `Sí, ${accion}lo`))
        await mandar(accion);
    });
  const decidir = async () => {
    const detalle = "Las batallas en curso terminan ya, y gana quien conserva más salud.";
    if (await confirmar("¿Decidir por salud?", detalle, "Sí, decidirlas")) await mandar("decidir");
  };
  return [
    crear(
      "div",
      { class: "botonera" },
      torneo.estado === "en_curso" &&
        !torneo.liga &&
        (torneo.pausa_pedida
          ? boton("No parar tras la ronda", () => mandar("iniciar"))
          : boton("Parar tras la ronda", () => mandar("pausar", "cuando=ronda"))),
      torneo.en_juego.some((cruce) => cruce.id_batalla) && boton("Decidir por salud", decidir),
      torneo.estado !== "inscripcion" &&
        cierre(
          "terminar",
          "Terminar ya",
          "Queda la clasificación de ahora, sin las batallas en curso.",
        ),
      cierre("cancelar", "Cancelar el torneo", "Se cierra sin podio, y sale de las listas."),
    ),
  ];
}

/**
 * @param {DatosDeTorneo} torneo
 * @param {Mando["mandar"]} mandar
 */
function jugadores(torneo, mandar) {
  /** @param {FilaDeTorneo} fila */
  const linea = ({ usuario, plaza }) => {
    const nombre = jugador(usuario);
    const quitar = async () => {
      const detalle =
        "Pierde su cruce, su batalla termina, y no podrá volver sin que lo readmitas.";
      if (await confirmar(`¿Quitar a ${nombre}?`, detalle, "Quitar"))
        await mandar("expulsar", usuario);
    };
    const [verbo, accion] =
      plaza === "expulsado"
        ? ["Readmitir", () => mandar("readmitir", usuario)]
        : ["Quitar", quitar];
    return crear(
      "li",
      {},
      crear("div", {}, crear("b", {}, nombre), plaza !== "activo" && crear("small", {}, plaza)),
      boton(verbo, accion, "chico", {
        "aria-label": `${verbo} a ${nombre}`,
        "data-clave": usuario,
      }),
    );
  };
  const todos = torneo.clasificacion.toSorted((a, b) => a.usuario.localeCompare(b.usuario));
  return cerrado(torneo) ? [] : [seccion("Jugadores", todos.map(linea))];
}

/**
 * @param {DatosDeTorneo} torneo
 * @param {Mando["mandar"]} mandar
 */
function cruces(torneo, mandar) {
  /** @param {DatosDeCruce} cruce */
  const linea = (cruce) =>
    crear(
      "li",
      {},
      crear("div", {}, crear("b", {}, enfrentados(cruce)), crear("small", {}, resultado(cruce))),
      boton("Corregir", () => corregir(cruce, mandar), "chico", {
        "aria-label": `Corregir ${enfrentados(cruce)}`,
        "data-clave": cruce.cruce,
      }),
    );
  const secciones = torneo.rondas.map((ronda, n) => {
    const deDos = ronda.filter((cruce) => cruce.jugadores.length > 1);
    return torneo.sistema === "continuo"
      ? seccion("Últimos cruces", deDos.slice(-CRUCES_A_LA_VISTA).reverse().map(linea))
      : seccion(nombreDeRonda(torneo, n + 1), deDos.map(linea));
  });
  return torneo.sistema === "eliminatoria" ? secciones.slice(-1) : secciones.reverse();
}

/**
 * @param {DatosDeCruce} cruce
 * @param {Mando["mandar"]} mandar
 */
function corregir(cruce, mandar) {
  /** @type {(texto: string, ganador: string) => Node} */
  const opcion = (texto, ganador) =>
    boton(texto, async () => {
      await mandar("corregir", cruce.cruce, ganador);
      caja.close();
    });
  const caja = dialogo(
    "¿Quién gana?",
    crear(
      "p",
      {},
      `Ahora: ${resultado(cruce)}. ${cruce.id_batalla && !cruce.terminada ? "Su batalla termina. " : ""}El Elo y las monedas no cambian.`,
    ),
    ...cruce.jugadores.map((usuario) => opcion(`Gana ${jugador(usuario)}`, usuario)),
    opcion("Nadie suma", "-"),
  );
}

/**
 * @param {string} titulo
 * @param {Node[]} lineas
 */
function seccion(titulo, lineas) {
  return (
    lineas.length > 0 &&
    crear("section", {}, crear("h3", {}, titulo), crear("ul", { class: "filas" }, ...lineas))
  );
}
