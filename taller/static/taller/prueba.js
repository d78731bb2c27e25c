// How a run is going: its share of wins, its faults, and a button for each battle.

import { contar, jugador } from "../batallas/nombres.js";
import { boton } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { PAGINA, porciento } from "./pagina.js";

/**
 * @import { Nivel } from "./pagina.js"
 *
 * @typedef {object} Falta
 * @property {string} motivo
 * @property {number} turno 0 while the bot was being loaded.
 * @property {string} archivo
 * @property {number | null} linea
 * @property {string} codigo
 *
 * @typedef {object} Prueba
 * @property {number} id_prueba
 * @property {string} estado
 * @property {string} motivo
 * @property {number | null} obra Seconds since the box's build began.
 * @property {number} en_marcha How many runs share the server, while this one does.
 * @property {string} rival
 * @property {number} partidas
 * @property {string[]} batallas
 * @property {number} victorias
 * @property {[number, number] | null} intervalo
 * @property {number} nivel
 * @property {(Falta & {batalla: number, veces: number})[]} faltas
 *
 * @typedef {{irA: (falta: Falta) => void, ver: (numero: number) => Promise<void>}} Acciones
 */

/** @type {Record<string, string>} */
const LETRAS = { victoria: "✓", derrota: "×", nula: "=", fallo: "!" };
const SEGUNDOS_DE_OBRA = 30;

/** @param {Prueba | null} prueba */
export function enMarcha(prueba) {
  return ["en_cola", "preparando", "jugando"].includes(prueba?.estado ?? "");
}

/** @param {Falta} falta */
export function textoDeFalta({ archivo, linea, turno, motivo }) {
  const donde = [archivo, linea && `línea ${linea}`, turno ? `turno ${turno}` : "al cargarlo"];
  // The box's last sentence is for the command line.
  const causa = motivo.replace(/ Si es tuyo y necesita más.*/, "");
  return `${donde.filter(Boolean).join(", ")}: ${causa}`;
}

/**
 * One sentence, for screen readers too, so it changes only when the state does.
 * @param {Prueba | null} prueba
 * @param {Nivel} nivel
 */
export function situacion(prueba, nivel) {
  if (!prueba) return "Pulsa Probar, y tu bot jugará contra el que elijas.";
  const { estado, obra, motivo, victorias, partidas, batallas } = prueba;
  const rival = jugador(`bot:${prueba.rival}`).toLowerCase();
  if (obra !== null) {
    return "El servidor prepara la caja en la que corren los bots. Solo pasa la primera vez.";
  }
  if (estado === "terminada") {
    return `Ganó ${victorias} de ${partidas} al ${rival}. ${veredicto(prueba, nivel)}`;
  }
  if (estado === "fallida") {
    return `El servidor no pudo hacer la prueba. Repítela, y si sigue igual avisa a tu docente. ${motivo}`;
  }
  if (estado === "cancelada") return `Cancelada, tras ${contar(batallas.length, "batalla")}.`;
  if (estado === "detenida") return "Tu bot falla, y la prueba se detuvo. Arréglalo y repite.";
  return estado === "jugando" ? `Jugando contra el ${rival}…` : "Esperando turno…";
}

/**
 * @param {Prueba} prueba
 * @param {Nivel} nivel
 */
function veredicto({ nivel: logrado, rival, victorias, partidas }, nivel) {
  if (logrado >= nivel.numero || (logrado && rival !== nivel.rival)) {
    return `¡Nivel ${logrado} superado!`;
  }
  if (rival !== nivel.rival) return "";
  return victorias / partidas >= nivel.meta
    ? `Llega a la meta, pero puede ser suerte: confírmalo con ${PAGINA.topes.larga} batallas.`
    : `La meta del nivel ${nivel.numero} es el ${porciento(nivel.meta)}.`;
}

/**
 * @param {Prueba} prueba
 * @param {Nivel} nivel
 * @param {Acciones} acciones
 */
export function resultado(prueba, nivel, { irA, ver }) {
  const { obra, batallas, faltas, estado } = prueba;
  if (obra !== null) {
    // The build tells nothing of how far it is, so the bar nears its end and never reaches it.
    const value = (1 - Math.exp(-obra / (SEGUNDOS_DE_OBRA / 2))).toFixed(2);
    const texto = `Lleva ${obra} s, y suele tardar ${SEGUNDOS_DE_OBRA}.`;
    return [crear("label", { class: "campo" }, texto, crear("progress", { value }))];
  }
  const avisos = faltas.map((falta) =>
    crear(
      "div",
      { class: "aviso error falta" },
      crear("p", {}, textoDeFalta(falta)),
      falta.codigo && crear("pre", {}, falta.codigo),
      crear(
        "div",
        { class: "fila" },
        falta.linea && boton("Ir a la línea", () => irA(falta), "chico"),
        boton("Ver la batalla", () => ver(falta.batalla), "chico", { "data-clave": falta.batalla }),
        crear("small", {}, `Le costó ${contar(falta.veces, "batalla")}.`),
      ),
    ),
  );
  const casillas = batallas.map((como, n) =>
    boton(LETRAS[como], () => ver(n + 1), como, {
      "aria-label": `Batalla ${n + 1}: ${como}`,
      title: `Batalla ${n + 1}: ${como}`,
      "data-clave": n,
    }),
  );
  return [
    estado !== "detenida" && marcador(prueba, nivel),
    ...avisos,
    casillas.length > 0 && crear("p", { class: "tenue" }, "Elige una batalla para verla."),
    casillas.length > 0 && crear("div", { class: "batallas" }, ...casillas),
  ];
}

/**
 * @param {Prueba} prueba
 * @param {Nivel} nivel
 */
function marcador({ intervalo, victorias, batallas, partidas, rival }, nivel) {
  if (!intervalo) return null;
  const [desde, hasta] = intervalo;
  const parte = victorias / batallas.length;
  const style = `--desde: ${desde}; --hasta: ${hasta}; --parte: ${parte}; --meta: ${nivel.meta}`;
  const margen = `Con muchas más, ganaría entre el ${Math.round(100 * desde)} y el ${Math.round(100 * hasta)}\u00a0%.`;
  return crear(
    "div",
    { class: "cuota" },
    crear("b", { class: "cartel" }, porciento(parte)),
    crear(
      "div",
      { class: "regla", style, "aria-hidden": "true" },
      crear("i"),
      rival === nivel.rival && crear("span", {}, "meta"),
    ),
    crear("small", {}, `${batallas.length} de ${partidas} batallas. ${margen}`),
  );
}
