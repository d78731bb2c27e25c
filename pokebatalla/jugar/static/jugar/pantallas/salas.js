// The open rooms, the link that leads into one, and the player's own.

import { jugador, rotulo } from "../../batallas/nombres.js";
import {
  ajustado,
  boton,
  dialogo,
  enlace,
  formulario,
  reemplazar,
  selector,
  vacio,
} from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { explicar } from "../../nucleo/errores.js";
import { crearCharla } from "../charla.js";
import { juego } from "../estado.js";
import { invitacion } from "../invitacion.js";
import { A_MENUDO, ir, pantalla } from "../navegacion.js";
import { alEvento, orden, usuario } from "../servidor.js";
import { actualizar } from "../situacion.js";
import { selectorDeVariante, varianteElegida } from "../variante.js";
import { abrirSobre } from "./sobre.js";

/** @import { DatosDeSala } from "mensajes" */

/** @type {[string, string][]} */
const TIEMPOS = [
  ["10", "10 segundos"],
  ["20", "20 segundos"],
  ["45", "45 segundos"],
  ["120", "2 minutos"],
  ["300", "5 minutos"],
];

/** @param {DatosDeSala} sala */
function reglasDe({ variante, tiempo_turno }) {
  return `${rotulo(variante)} · ${tiempo_turno} s/turno`;
}

function crearSala() {
  let tiempo = "20";
  const crearla = async (/** @type {Record<string, string>} */ { variante }) => {
    await orden("crear_sala", [], { tiempo_turno: tiempo, variante });
    await actualizar();
    ir("sala");
  };
  const reloj = selector("Tiempo para cada turno", TIEMPOS, tiempo, (valor) => (tiempo = valor));
  dialogo(
    "Sala nueva",
    formulario(
      "pila",
      crearla,
      selectorDeVariante(varianteElegida().nombre),
      reloj,
      crear("button", { class: "boton primario", type: "submit" }, "Crear"),
    ),
  );
}

/** @param {DatosDeSala} sala */
function filaDeSala(sala) {
  const nombres = sala.jugadores.map((uno) => jugador(uno.usuario)).join(" y ");
  let salida = enlace("Entrar", `unirse/${sala.id_sala}`, "boton chico primario");
  if (sala.jugadores.length > 1) salida = crear("span", { class: "etiqueta" }, "Llena");
  if (sala.id_sala === juego.sala?.id_sala) salida = enlace("Volver", "sala", "boton chico");
  return crear(
    "li",
    {},
    crear(
      "div",
      {},
      crear("b", {}, nombres),
      crear("small", {}, `${sala.id_sala} · ${reglasDe(sala)}`),
    ),
    salida,
  );
}

pantalla("salas", {
  titulo: "Salas",
  volver: "",
  cada: A_MENUDO,
  async pintar() {
    const { salas } = await orden("listar_salas");
    const nueva = boton("Crear una sala", crearSala, "primario");
    if (!salas.length)
      return [vacio("No hay salas abiertas", "Crea una e invita a alguien con su enlace.", nueva)];
    return [crear("p", {}, nueva), crear("ul", { class: "filas" }, ...salas.map(filaDeSala))];
  },
});

pantalla("unirse", {
  titulo: "Invitación",
  volver: "salas",
  async pintar({ argumento, alCambiar }) {
    // Drawing it again would try to enter again.
    alCambiar(() => {});
    if (juego.sala?.id_sala !== argumento) {
      try {
        await orden("unirse_sala", [argumento], { variante: "cualquiera" });
      } catch (error) {
        return [
          vacio(
            "No pudiste entrar",
            explicar(error),
            enlace("Ver las salas", "salas", "boton primario"),
          ),
        ];
      }
      await actualizar();
    }
    ir("sala", { sustituir: true });
    return [];
  },
});

async function usarLosMejores() {
  const { mejores } = (await orden("perfil")).inventario;
  await orden("seleccionar_equipo", [mejores.map(({ id }) => `#${id}`).join(",")]);
  await actualizar();
}

async function empezar() {
  await orden("iniciar_batalla").catch((fallo) => {
    // The rival tapped first, and the battle is on its way.
    if (fallo.error !== "en_batalla") throw fallo;
  });
}

/** @param {DatosDeSala} sala */
function siguientePaso({ jugadores }) {
  if (!jugadores.find((uno) => uno.usuario === usuario())?.listo) {
    if (!juego.pokemon && juego.sobres)
      return [boton("Abrir mi primer sobre", () => abrirSobre(), "primario grande")];
    return [
      boton("Usar mis tres mejores", usarLosMejores, "primario grande"),
      enlace("Elegir un equipo", "equipos"),
    ];
  }
  const listos =
    jugadores.length > 1 && jugadores.every(({ listo, presente }) => listo && presente);
  let espera = jugadores.length > 1 ? "Tu rival se prepara" : "Falta un rival";
  if (jugadores.some(({ presente }) => !presente)) espera = "Esperando a que vuelva";
  return [
    boton(listos ? "¡Empezar!" : espera, empezar, "primario grande", {
      "aria-disabled": !listos && "true",
      "data-clave": "empezar",
    }),
  ];
}

/**
 * @param {DatosDeSala} sala
 * @param {number} lado
 */
function asiento({ jugadores, variante }, lado) {
  const ocupante = jugadores[lado];
  if (!ocupante)
    return crear("li", { class: "libre" }, ajustado("¿Quién?"), crear("small", {}, "Sitio libre"));
  return crear(
    "li",
    {},
    ajustado(jugador(ocupante.usuario)),
    crear("small", {}, `${ocupante.elo_en_variante} Elo en ${rotulo(variante).toLowerCase()}`),
    !ocupante.presente
      ? crear("span", { class: "etiqueta error" }, "Sin conexión")
      : crear(
          "span",
          { class: `etiqueta ${ocupante.listo ? "exito" : ""}` },
          ocupante.listo ? "✓ Listo" : "Sin equipo",
        ),
  );
}

pantalla("sala", {
  titulo: "Tu sala",
  volver: "salas",
  pintar({ senal, alCambiar }) {
    const dejar = async () => {
      await orden("salir_sala").finally(actualizar);
    };
    const raiz = crear("section", { class: "pila", tabindex: -1 });
    const pintar = () => {
      const { sala } = juego;
      if (!sala) return ir("salas", { sustituir: true });
      const rival = sala.jugadores.find((uno) => uno.usuario !== usuario());
      hablarCon(rival?.usuario ?? "");
      reemplazar(
        raiz,
        crear(
          "div",
          { class: "portada" },
          crear("ul", { class: "asientos" }, asiento(sala, 0), asiento(sala, 1)),
          crear(
            "footer",
            {},
            crear("b", {}, `${sala.id_sala} · ${reglasDe(sala)}`),
            boton("Salir", dejar, "chico", { "aria-label": "Salir de la sala" }),
          ),
        ),
        ...siguientePaso(sala),
        !rival && invitacion(`unirse/${sala.id_sala}`),
      );
    };
    const conCharla = crear("div", { class: "tarjeta", hidden: true });
    let [interlocutor, conversacion] = ["", new AbortController()];
    const hablarCon = (/** @type {string} */ rival) => {
      if (rival === interlocutor) return;
      conversacion.abort();
      [interlocutor, conversacion] = [rival, new AbortController()];
      conCharla.hidden = !rival;
      conCharla.replaceChildren(rival && crearCharla(rival, conversacion.signal));
    };
    senal.addEventListener("abort", () => conversacion.abort());
    alCambiar(pintar);
    pintar();
    return [raiz, conCharla];
  },
});

alEvento("sala", ({ suceso, usuario: quien }) => {
  /** @type {Record<string, string>} */
  const frases = { entro: "entró en la sala", salio: "salió de la sala", listo: "ya tiene equipo" };
  if (frases[suceso] && !juego.combate) avisar(`${jugador(quien)} ${frases[suceso]}.`);
});
