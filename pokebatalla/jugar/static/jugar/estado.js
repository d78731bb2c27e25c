// All that the game remembers. Screens read `juego`, and write with `almacen.poner`. Signing out
// empties it, so keep nothing in a module's own variables.

import { Almacen } from "./almacen.js";

/**
 * @import { EventoTorneo, Hoy, Respuestas, Situacion, SobreAbierto } from "mensajes"
 * @import { Combate } from "./batalla/combate.js"
 * @import { FinVisto } from "./batalla/final.js"
 */

/**
 * Where the player stands, as the server's `estado` last told it.
 * @returns {Situacion}
 */
export function situacionVacia() {
  return {
    situacion: "libre",
    usuario: "",
    monedas: 0,
    sobres: 0,
    pokemon: 0,
    equipos: [],
    equipo: null,
    sala: null,
    retos: [],
    variante_de_retos: {},
    reto: null,
    busqueda: null,
    intercambios: 0,
  };
}

function inicial() {
  return {
    ...situacionVacia(),
    /** Goes up each time that the server is asked again, even if the fields above stay the same. */
    lecturas: 0,
    /** Whether each challenger asks for a rematch. */
    revanchas: /** @type {Record<string, boolean>} */ ({}),

    /** This tab's console token, and the web token that it was traded for. */
    acceso: /** @type {{token: string, web: string} | null} */ (null),
    /** Another tab or a console has taken the session. */
    desplazada: false,
    /** What `senal.js` knows of the connection. */
    senal: { conectoAlgunaVez: false, conectada: true, descartada: false, plazo: 0 },

    /** The screen on show. */
    visita: /** @type {{salir: () => void, pintar: () => Promise<void>} | null} */ (null),
    /** The tab's title is the first of these that is not empty. */
    reclamo: "",
    tituloUrgente: "",
    tituloDePantalla: "",

    /** The rules that the player has chosen for their next battle. Empty for the default. */
    variante: "",
    animaciones: true,
    /** A line of chat that is not sent yet. */
    borrador: { para: "", texto: "" },
    /** The id of the latest line of chat that this tab has had. Only a later one is announced. */
    ultimaLinea: 0,
    /** The last pack that was opened, and whether its show is still to be played. */
    sobre: /** @type {(SobreAbierto & {primero: boolean}) | null} */ (null),
    porEstrenar: false,

    /** The battle that is running, or whose result is on show, and where it returns to. */
    batalla: /** @type {{usuario: string, id: number, vuelta: string, fin?: FinVisto} | null} */ (
      null
    ),
    combate: /** @type {Combate | null} */ (null),
    terminadas: /** @type {number[]} */ ([]),

    /** The last reply of `hoy`, and when midnight or a deadline outdates it. */
    hoy: /** @type {(Hoy & {caduca: number}) | null} */ (null),

    torneos: /** @type {Respuestas["torneos"] | null} */ (null),
    /** The tournament that the player's battles belong to. It outlasts its end by one result. */
    torneoPropio: 0,
    avisoDeTorneo: /** @type {EventoTorneo | null} */ (null),
    /** Set while the screen is kept awake. */
    vela: /** @type {AbortController | null} */ (null),
  };
}

export const almacen = new Almacen(
  inicial,
  ["acceso", "variante", "animaciones", "sobre", "batalla", "ultimaLinea"],
  () => sessionStorage,
);
export const juego = almacen.datos;
