// The saved teams, and the screen that builds one.

import { nombreDeEquipo, rotulo } from "../../batallas/nombres.js";
import { insignia } from "../../batallas/piezas.js";
import {
  ajustado,
  boton,
  confirmar,
  enlace,
  formulario,
  icono,
  reemplazar,
  vacio,
} from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { carta, verFicha } from "../cartas.js";
import { juego } from "../estado.js";
import { Explorador, releer } from "../explorador.js";
import { ir, pantalla } from "../navegacion.js";
import { orden } from "../servidor.js";
import { actualizar } from "../situacion.js";

/** @import { DatosDeEquipo, DatosDePokemon } from "mensajes" */

const PUESTOS = [0, 1, 2];

/** @param {DatosDeEquipo} equipo */
function accionesDe({ nombre, completo, cargado }) {
  if (!nombre) return [enlace("Editar o guardar", "equipo?con=actual", "boton chico")];
  const usar = async () => {
    await orden("usar_equipo", [nombre]);
    await actualizar();
  };
  const borrar = async () => {
    if (
      !(await confirmar(
        `¿Borrar ${nombreDeEquipo(nombre)}?`,
        "Sus Pokémon siguen siendo tuyos.",
        "Borrar",
      ))
    )
      return;
    await orden("borrar_equipo", [nombre]);
    await actualizar();
  };
  return [
    boton("Borrar", borrar, "chico discreto", { "data-clave": `borrar ${nombre}` }),
    enlace(
      completo ? "Editar" : "Completar",
      `equipo/${encodeURIComponent(nombre)}`,
      "boton chico",
    ),
    completo &&
      !cargado &&
      boton("Usar", usar, "chico primario", { "data-clave": `usar ${nombre}` }),
  ];
}

/** @param {DatosDeEquipo} equipo */
function tarjetaDeEquipo(equipo) {
  return crear(
    "li",
    { class: "tarjeta pila guardado" },
    crear(
      "header",
      {},
      crear("h2", {}, nombreDeEquipo(equipo.nombre ?? "Sin nombre")),
      equipo.cargado && crear("span", { class: "etiqueta exito" }, "En uso"),
    ),
    crear(
      "div",
      { class: "trio" },
      ...equipo.pokemon.map((uno) => carta(uno, { alPulsar: () => verFicha(`#${uno.id}`) })),
      ...equipo.faltan.map(({ especie }) =>
        crear("div", { class: "hueco" }, `${rotulo(especie)} ya no está`),
      ),
    ),
    crear("div", { class: "acciones" }, ...accionesDe(equipo)),
  );
}

pantalla("equipos", {
  titulo: "Equipos",
  pestana: "equipos",
  async pintar() {
    const { equipos } = await orden("listar_equipos");
    const todos = juego.equipo?.nombre === null ? [juego.equipo, ...equipos] : equipos;
    const nuevo = enlace("Armar un equipo", "equipo", "boton primario");
    if (!todos.length)
      return [
        vacio(
          "Aún no armaste ninguno",
          "Mientras tanto, combaten tus tres Pokémon más fuertes.",
          nuevo,
        ),
      ];
    return [
      crear("p", {}, nuevo),
      crear("ul", { class: "rejilla" }, ...todos.map(tarjetaDeEquipo)),
    ];
  },
});

/**
 * @param {string} guardado The name of the team being edited, if it has one.
 * @param {string} escrito
 * @param {DatosDePokemon[]} miembros
 */
async function guardar(guardado, escrito, miembros) {
  const lista = miembros.map(({ id }) => `#${id}`).join(",");
  const nombre = guardado || escrito;
  if (nombre) {
    await orden(guardado ? "editar_equipo" : "crear_equipo", [nombre, lista]);
    await orden("usar_equipo", [nombre]);
  } else {
    await orden("seleccionar_equipo", [lista]);
  }
  await actualizar();
  avisar("Equipo listo para tu próxima batalla.", "exito");
  ir(juego.sala ? "sala" : "equipos", { sustituir: true });
}

/**
 * @param {DatosDePokemon[]} miembros
 * @param {number} puesto
 * @param {(miembros: DatosDePokemon[]) => void} poner
 */
function casilla(miembros, puesto, poner) {
  const uno = miembros.at(puesto);
  if (!uno) return crear("div", { class: "hueco" }, puesto ? `${puesto + 1}.º` : "Sale primero");
  const [nombre, otros] = [rotulo(uno.especie), miembros.filter((otro) => otro !== uno)];
  return crear(
    "div",
    { class: "casilla", "data-tipo": uno.tipos[0] },
    boton([insignia(uno), ajustado(nombre)], () => verFicha(`#${uno.id}`), "miembro", {
      "data-clave": uno.id,
    }),
    puesto > 0 &&
      boton(icono("volver"), () => poner([uno, ...otros]), "redondo adelantar", {
        "aria-label": `${nombre} sale primero`,
      }),
    boton(icono("cerrar"), () => poner(otros), "redondo quitar", {
      "aria-label": `Quitar a ${nombre}`,
    }),
  );
}

pantalla("equipo", {
  titulo: "Tu equipo",
  pestana: "equipos",
  volver: "equipos",
  async pintar({ argumento, consulta, alCambiar }) {
    if (juego.pokemon < PUESTOS.length) {
      return [
        vacio(
          "Te faltan Pokémon",
          "Un equipo lleva tres.",
          enlace("Ir a la tienda", "tienda", "boton primario"),
        ),
      ];
    }
    alCambiar(() => {});
    const guardado = argumento
      ? (await orden("listar_equipos")).equipos.find(({ nombre }) => nombre === argumento)
      : null;
    let miembros = (guardado ?? (consulta.has("con") ? juego.equipo : null))?.pokemon ?? [];
    const casillas = crear("div", { class: "trio", tabindex: -1 });
    const enviar = crear("button", { class: "boton primario", type: "submit" }, "Usar");
    const nombre = guardado
      ? crear("h2", {}, nombreDeEquipo(argumento))
      : crear("input", {
          name: "nombre",
          maxlength: 24,
          autocomplete: "off",
          "aria-label": "Nombre, para guardarlo",
          placeholder: "Nombre, para guardarlo",
        });
    /** @param {DatosDePokemon[]} nuevos */
    const poner = (nuevos) => {
      miembros = nuevos;
      reemplazar(casillas, ...PUESTOS.map((puesto) => casilla(miembros, puesto, poner)));
      enviar.setAttribute("aria-disabled", `${miembros.length < PUESTOS.length}`);
      explorador.marcar(miembros.map(({ id }) => id));
    };
    /** @type {Explorador} */
    const explorador = new Explorador((elegido) => {
      const otros = miembros.filter(({ id }) => id !== elegido.id);
      if (otros.length === PUESTOS.length) avisar("Ya son tres. Quita uno primero.");
      else poner(otros.length < miembros.length ? otros : [...miembros, elegido]);
    });
    const rotular = () =>
      (enviar.textContent = guardado || nombre.value.trim() ? "Guardar y usar" : "Usar");
    nombre.addEventListener("input", rotular);
    rotular();
    poner(miembros);
    alCambiar(async () => {
      const antes = miembros;
      const ahora = await Promise.all(antes.map((uno) => releer(uno)));
      if (miembros === antes) poner(ahora.filter((uno) => uno !== null));
      await explorador.refrescar();
    });
    const alEnviar = (/** @type {Record<string, string>} */ campos) =>
      guardar(guardado?.nombre ?? "", campos.nombre?.trim(), miembros);
    return [
      formulario("taller", alEnviar, casillas, crear("div", { class: "fila" }, nombre, enviar)),
      (await explorador.empezar()).raiz,
    ];
  },
});
