// One problem: its position, and how the player's answer turns out.
//
// `#/problema` is the next one, `#/problema/hoy` the day's, and `?tema=` one of a theme.
// `?volver=` is the route that its back arrow leads to.

import { contar, rotulo } from "../../batallas/nombres.js";
import { boton, decirError, enlace } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { Ensayo } from "../batalla/ensayo.js";
import { ir, pantalla } from "../navegacion.js";
import { orden } from "../servidor.js";

/** @import { Problema, Resolucion, Vista } from "mensajes" */

/**
 * One of the view's `acciones`, in words.
 * @param {string} linea
 * @param {Vista} vista
 */
function enPalabras(linea, { propio }) {
  const [accion, cual] = linea.split(" ");
  if (accion === "ataque") return `usar ${rotulo(cual)}`;
  const entra = propio.equipo.find(({ id }) => `#${id}` === cual);
  return entra ? `que entre ${rotulo(entra.especie)}` : "pasar el turno";
}

/** @param {Problema} problema */
function subtitulo({ puesto, del_dia, premio, resuelto, intentado }) {
  const clase = puesto ? `Posición ${puesto}` : del_dia ? "Del día" : "Problema";
  const estado = resuelto ? "ya resuelto" : intentado && "ya intentado";
  return [clase, premio ? contar(premio, "moneda") : estado].filter(Boolean).join(" · ");
}

/**
 * What comes after a right answer. Back then skips the problems that were played on the way.
 * @param {Resolucion} resolucion
 * @param {URLSearchParams} consulta
 * @returns {[string, string]} A button's text, and its route.
 */
function siguiente({ leccion, siguiente: id }, consulta) {
  const volver = consulta.get("volver") ?? "";
  if (volver.startsWith("analisis")) return ["Volver al análisis", volver];
  if (!leccion) return ["Otro problema", conConsulta("problema", consulta)];
  return id
    ? ["Siguiente", conConsulta(`problema/${id}`, consulta)]
    : ["Terminar la lección", `aprender/${leccion}`];
}

/**
 * @param {string} ruta
 * @param {URLSearchParams} consulta
 */
function conConsulta(ruta, consulta) {
  return `${consulta}` ? `${ruta}?${consulta}` : ruta;
}

/**
 * @param {Problema} problema
 * @param {URLSearchParams} consulta
 * @param {AbortSignal} senal
 */
function plantear(problema, consulta, senal) {
  const { id_problema: id, titulo, leccion, enunciado, vista } = problema;
  const volver = consulta.get("volver") ?? (leccion ? `aprender/${leccion}` : "aprender");
  const ensayo = new Ensayo(vista, { titulo, subtitulo: subtitulo(problema), volver }, senal);
  const preguntar = (texto = `${enunciado} En «Equipos» tienes más datos.`) =>
    ensayo.preguntar(responder, texto);

  /** @param {Resolucion} resolucion */
  function salidas(resolucion) {
    if (resolucion.correcto) {
      const [texto, ruta] = siguiente(resolucion, consulta);
      return [
        ruta !== volver && enlace("Salir", volver),
        boton(texto, () => ir(ruta, { sustituir: true }), "primario"),
      ];
    }
    const solucion = `La buena es ${enPalabras(resolucion.solucion, vista)}. Pruébala y mira por qué.`;
    return [
      boton("Ver la solución", () => preguntar(solucion)),
      boton("Otra vez", () => preguntar(), "primario"),
    ];
  }

  /** @param {string} linea */
  async function responder(linea) {
    /** @type {Resolucion} */
    let resolucion;
    try {
      resolucion = await orden("resolver", [id, ...linea.split(" ")]);
    } catch (error) {
      if (senal.aborted) return;
      decirError(error);
      return preguntar();
    }
    if (senal.aborted) return;
    const { correcto, explicacion, monedas, turnos } = resolucion;
    const resuelto = correcto || problema.resuelto;
    ensayo.titular(titulo, subtitulo({ ...problema, premio: 0, intentado: true, resuelto }));
    ensayo.jugar(turnos);
    ensayo.decir(
      correcto ? `¡Correcto!${monedas ? ` +${contar(monedas, "moneda")}` : ""}` : "No es la mejor",
      crear("p", { "data-correcto": `${correcto}` }, explicacion),
      crear("div", { class: "salidas" }, ...salidas(resolucion)),
    );
  }

  preguntar();
  return ensayo.raiz;
}

pantalla("problema", {
  titulo: "Problema",
  volver: "aprender",
  async pintar({ argumento, consulta, senal, alCambiar }) {
    alCambiar(() => {});
    const problema = await (argumento
      ? orden("problema", [argumento])
      : orden("problema", [], { tema: consulta.get("tema") }));
    if (senal.aborted) return [];
    // A reload, or the return from a battle, finds this same problem.
    history.replaceState(
      null,
      "",
      `#/${conConsulta(`problema/${problema.id_problema}`, consulta)}`,
    );
    return [plantear(problema, consulta, senal)];
  },
});
