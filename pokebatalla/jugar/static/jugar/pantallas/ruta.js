// The daily route: its rivals, picking a team, the swap after a win, and its tables.

import { contar, jugador, rotulo } from "../../batallas/nombres.js";
import { insignia } from "../../batallas/piezas.js";
import { boton, dialogo, enlace, reemplazar, selector, vacio } from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { cartaConMovimientos } from "../batalla/alineacion.js";
import { trasLaBatalla } from "../batalla/final.js";
import { mostrarFicha } from "../cartas.js";
import { juego } from "../estado.js";
import { A_MENUDO, ir, pantalla } from "../navegacion.js";
import { orden, usuario } from "../servidor.js";
import { actualizar, enSilencio } from "../situacion.js";
import { paginas } from "./historial.js";

/**
 * @import { Hijo } from "../../nucleo/controles.js"
 * @import { MarcaDeRuta, PokemonDeRuta, RivalDeRuta, Ruta } from "mensajes"
 *
 * @typedef {object} Visita What the player has touched, and how to draw it.
 * @property {Ruta} ruta
 * @property {string[]} marcados Before the start, the picks. After it, the lead.
 * @property {boolean} todos Whether the whole collection is on show.
 * @property {() => void} dibujar
 * @property {() => Promise<void>} leer
 */

const VIDAS = 3;
const EQUIPO = 3;
const PROPIOS_A_LA_VISTA = 6;
// No event tells of midnight.
const ENTRE_LECTURAS = 60_000;

/** @param {MarcaDeRuta} marca */
function marcador({ etapa, etapas, vidas }) {
  const pasos = Array.from({ length: etapas }, (_, n) => crear("i", { "data-ganada": n < etapa }));
  return crear(
    "p",
    { class: "marcador-de-ruta" },
    crear("b", {}, `${etapa} de ${etapas}`),
    crear("span", { class: "pasos", "aria-hidden": "true" }, ...pasos),
    crear(
      "span",
      { class: "vidas", role: "img", "aria-label": contar(vidas, "vida") },
      "♥".repeat(vidas),
      crear("s", {}, "♡".repeat(VIDAS - vidas)),
    ),
  );
}

/**
 * @param {RivalDeRuta} rival
 * @param {number} ganadas
 */
function etapaDe({ etapa, dificultad, equipo }, ganadas) {
  const suyos = equipo.map((pokemon) =>
    crear(
      "button",
      { type: "button", onclick: () => mostrarFicha({ ...pokemon, id: 0 }) },
      insignia(pokemon),
      crear(
        "span",
        {},
        rotulo(pokemon.especie),
        crear("small", {}, pokemon.tipos.map(rotulo).join(" · ")),
      ),
    ),
  );
  return crear(
    "li",
    { "data-ganada": etapa <= ganadas, "aria-current": etapa === ganadas + 1 && "step" },
    crear("b", {}, `${etapa <= ganadas ? "✓" : etapa} · ${rotulo(dificultad)}`),
    ...suyos,
  );
}

/**
 * @param {string} titulo
 * @param {string} ayuda
 * @param {Hijo[]} hijos
 */
function apartado(titulo, ayuda, ...hijos) {
  return crear(
    "section",
    { class: "tramo" },
    crear("h2", {}, titulo),
    crear("p", { class: "tenue" }, ayuda),
    ...hijos,
  );
}

/** @param {Hijo} control */
function alPie(control) {
  return crear("div", { class: "pie-de-ruta" }, control);
}

/** @param {Visita} visita */
function salida(visita) {
  const { ruta, marcados } = visita;
  const cartas = (/** @type {PokemonDeRuta[]} */ varios) =>
    crear(
      "div",
      { class: "prestados" },
      ...varios.map((pokemon) => {
        const { especie } = pokemon;
        const onclick = () => {
          // With three picked, another takes the last one's place.
          visita.marcados = marcados.includes(especie)
            ? marcados.filter((otra) => otra !== especie)
            : [...marcados.slice(0, EQUIPO - 1), especie];
          visita.dibujar();
        };
        const puesto = marcados.indexOf(especie) + 1;
        return cartaConMovimientos(pokemon, puesto, { "data-clave": especie, onclick });
      }),
    );
  const propios = ruta.propios.filter(
    ({ especie }, n) => visita.todos || n < PROPIOS_A_LA_VISTA || marcados.includes(especie),
  );
  const verTodos = () => Object.assign(visita, { todos: true }).dibujar();
  const empezar = async () => {
    await orden("ruta empezar", [marcados.join(",")], { dia: ruta.dia }).finally(visita.leer);
    scrollTo(0, 0);
  };
  const completo = marcados.length === EQUIPO;
  const tope = `hasta ${ruta.tope} de fuerza, como el prestado más fuerte`;
  return [
    apartado("Elige tres", "Hoy se prestan estos a todo el mundo.", cartas(ruta.prestados)),
    apartado(
      "O de tu colección",
      propios.length ? `Entran los tuyos de ${tope}.` : `Hoy no entra ninguno: valen ${tope}.`,
      cartas(propios),
      propios.length < ruta.propios.length && boton(`Ver los ${ruta.propios.length}`, verTodos),
    ),
    alPie(
      boton(completo ? "¡Con estos tres!" : `Llevas ${marcados.length} de 3`, empezar, "primario", {
        "data-clave": "empezar",
        "aria-disabled": !completo && "true",
      }),
    ),
  ];
}

/**
 * @param {Visita} visita
 * @param {PokemonDeRuta} entra
 */
function preguntarPorQuien({ ruta, leer }, entra) {
  const opciones = ruta.equipo.map((sale) => {
    const cambiar = async () => {
      await orden("ruta cambiar", [sale.especie, entra.especie]).finally(leer);
      caja.close();
      avisar(`${rotulo(entra.especie)} entra por ${rotulo(sale.especie)}.`, "exito");
      scrollTo(0, 0);
    };
    return boton(`Dejar a ${rotulo(sale.especie)} (fuerza ${sale.fuerza})`, cambiar);
  });
  const caja = dialogo(
    `Llevar a ${rotulo(entra.especie)}`,
    crear("p", {}, `Tiene ${entra.fuerza} de fuerza. Tu colección no cambia.`),
    ...opciones,
  );
}

/** @param {Visita} visita */
function camino(visita) {
  const { ruta } = visita;
  const [primero = ruta.equipo[0].especie] = visita.marcados;
  const equipo = ruta.equipo.map((pokemon) =>
    cartaConMovimientos(pokemon, Number(pokemon.especie === primero), {
      "data-clave": pokemon.especie,
      onclick: () => Object.assign(visita, { marcados: [pokemon.especie] }).dibujar(),
    }),
  );
  const ofrecidos = ruta.ofrecidos.map((pokemon) =>
    cartaConMovimientos(pokemon, 0, {
      "data-clave": pokemon.especie,
      "aria-pressed": false,
      "aria-haspopup": "dialog",
      onclick: () => preguntarPorQuien(visita, pokemon),
    }),
  );
  const combatir = () => orden("ruta seguir", [primero]).finally(actualizar);
  const terna = (/** @type {Node[]} */ cartas) => crear("div", { class: "terna" }, ...cartas);
  return [
    ofrecidos.length > 0 &&
      apartado("¿Un cambio?", "Puedes llevarte a uno de los que venciste.", terna(ofrecidos)),
    apartado("Tu equipo", "Toca al que quieras sacar primero.", terna(equipo)),
    alPie(boton(`Combatir: etapa ${ruta.etapa + 1}`, combatir, "primario")),
  ];
}

/** @param {Ruta} ruta */
function meta({ etapa, etapas, premio }) {
  return [
    vacio(
      etapa === etapas ? "¡Ruta completa!" : "Te quedaste sin vidas",
      `Ganaste ${contar(etapa, "etapa")} y ${contar(etapa * premio, "moneda")}. Mañana hay otra ruta.`,
      enlace("Ver tu puesto", "tabla-de-ruta", "boton primario"),
    ),
  ];
}

pantalla("ruta", {
  titulo: "Ruta del día",
  volver: "",
  cada: ENTRE_LECTURAS,
  async pintar({ alCambiar }) {
    const cabeza = crear("header", { class: "cabeza-de-ruta" });
    const rivales = crear("ol", { class: "etapas", "aria-label": "Rivales" });
    const cuerpo = crear("div", { class: "cuerpo-de-ruta", tabindex: -1 });
    /** @type {Visita | undefined} */
    let visita;

    function dibujar() {
      if (!visita) return;
      const { ruta } = visita;
      const sinEmpezar = ruta.estado === "sin_empezar";
      const reglas = `Un intento al día. Cada etapa da ${ruta.premio} monedas y un cambio.`;
      reemplazar(
        cabeza,
        marcador(ruta),
        enlace("Tabla", "tabla-de-ruta", "boton chico"),
        sinEmpezar && crear("p", { class: "tenue" }, reglas),
        sinEmpezar && ruta.regla && crear("p", { class: "aviso" }, ruta.regla),
      );
      reemplazar(rivales, ...ruta.rivales.map((rival) => etapaDe(rival, ruta.etapa)));
      if (ruta.estado === "terminada") reemplazar(cuerpo, ...meta(ruta));
      else reemplazar(cuerpo, ...(sinEmpezar ? salida(visita) : camino(visita)));
    }

    async function leer() {
      const ruta = await orden("ruta");
      const antes = visita?.ruta;
      visita ??= { ruta, marcados: [], todos: false, dibujar, leer };
      const posibles = ruta.equipo.length ? ruta.equipo : [...ruta.prestados, ...ruta.propios];
      const sigue = (/** @type {string} */ marcado) =>
        ruta.dia === antes?.dia && posibles.some(({ especie }) => especie === marcado);
      Object.assign(visita, { ruta, marcados: visita.marcados.filter(sigue) }).dibujar();
      if (ruta.etapa === antes?.etapa) return;
      requestAnimationFrame(() => {
        const actual = rivales.children[Math.min(ruta.etapa, ruta.etapas - 1)];
        rivales.scrollLeft = /** @type {HTMLElement} */ (actual).offsetLeft - 24;
      });
    }

    alCambiar(leer);
    await leer();
    return [cabeza, rivales, cuerpo];
  },
});

pantalla("tabla-de-ruta", {
  titulo: "Tabla de la ruta",
  volver: "ruta",
  cada: A_MENUDO,
  async pintar({ argumento, consulta }) {
    const [periodo, grupo] = [consulta.get("periodo") ?? "dia", consulta.get("grupo") ?? ""];
    const datos = await orden("ruta tabla", [periodo], { grupo, pagina: argumento || 1 });
    const filtro = (cambio = {}) => `?${new URLSearchParams({ periodo, grupo, ...cambio })}`;
    const periodos = Object.entries({ dia: "Hoy", semana: "Esta semana" }).map(([cual, texto]) => {
      const href = `#/tabla-de-ruta${filtro({ periodo: cual })}`;
      return crear("a", { href, "aria-current": cual === datos.periodo && "true" }, texto);
    });
    /** @type {[string, string][]} */
    const grupos = datos.grupos.map((nombre) => [nombre, nombre]);
    const { tabla, propia } = datos;
    const fuera = propia && !tabla.some((fila) => fila.usuario === propia.usuario) ? [propia] : [];
    const filas = [...tabla, ...fuera].map(({ puesto, usuario: quien, etapas }) =>
      crear(
        "li",
        { "aria-current": quien === usuario() && "true" },
        crear("span", { class: "cartel puesto" }, puesto),
        crear("div", {}, crear("b", {}, jugador(quien))),
        crear("b", {}, contar(etapas, "etapa")),
      ),
    );
    return [
      crear("nav", { class: "segmentos", "aria-label": "Periodo" }, ...periodos),
      grupos.length > 0 &&
        selector("Entre", [["", "Todo el mundo"], ...grupos], datos.grupo ?? "", (otro) =>
          ir(`tabla-de-ruta${filtro({ grupo: otro })}`, { sustituir: true }),
        ),
      datos.periodo === "semana" &&
        crear("p", { class: "tenue" }, "Cuentan tus tres mejores días, de lunes a domingo."),
      filas.length
        ? crear("ol", { class: "filas" }, ...filas)
        : vacio("Aún no ha salido nadie", "", enlace("Ir a la ruta", "ruta", "boton primario")),
      paginas("tabla-de-ruta", datos, filtro()),
    ];
  },
});

/**
 * What the result's main button reads.
 * @param {Ruta} ruta
 * @param {boolean} gano
 */
function siguientePaso({ estado, ofrecidos }, gano) {
  if (estado === "sin_empezar") return "Hay una ruta nueva";
  if (estado === "terminada") return "Ver tu ruta";
  if (ofrecidos.length) return "Cambiar o seguir";
  return gano ? "Siguiente etapa" : "Probar otra vez";
}

trasLaBatalla(({ proposito, ganador }) => {
  // A tournament voids a stage to call its player.
  if (proposito !== "ruta" || (!ganador && juego.torneoPropio)) return null;
  const hueco = crear("div", {});
  const paso = enlace("Volver a la ruta", "ruta", "boton primario grande");
  enSilencio(async () => {
    const ruta = await orden("ruta");
    if (ruta.estado !== "sin_empezar") hueco.append(marcador(ruta));
    paso.textContent = siguientePaso(ruta, ganador === usuario());
  });
  return crear("div", { class: "vuelta-a-la-ruta" }, hueco, paso);
});
