// The screens that add an action. "Usar" opens the first one again, for the action it enables.

import { crear } from "../../nucleo/dom.js";
import { boton, confirmar, dialogo, icono, pie } from "../piezas.js";
import { AJUSTES } from "./ajustes.js";
import { cadena, descripcionDe, describir, elementos, iguales, limpiar, reparo, tipoDe } from "./documento.js";

const PANTALLAS = {
  ir: { titulo: "Ir a otra habitación", construir: ir },
  agarrar: { titulo: "Agarrar un elemento", construir: agarrar },
  usar: { titulo: "Usar un elemento", construir: usar },
};

/** Resolves to a new action, or to null. `contexto` is `{laberinto, habitacion, usos}`. */
export function pedirAccion(contexto) {
  const { habitacion, usos } = contexto;
  const para = usos.length ? `¿Qué se habilita al usar ${usos.at(-1)}?` : `¿Qué se puede hacer en «${habitacion.nombre}»?`;
  return dialogo("Agregar acción", (cerrar) => [
    crear("p", { class: "tenue" }, para),
    ...Object.entries(PANTALLAS).map(([tipo, { titulo }]) => {
      const abrir = async () => {
        const accion = await pantalla(tipo, contexto);
        if (accion) cerrar(accion);
      };
      const alLimite = tipo === "usar" && usos.length >= AJUSTES.cadena;
      const title = alLimite && `No se pueden encadenar más de ${AJUSTES.cadena} usos.`;
      return boton([icono(tipo), titulo], abrir, "eleccion", { disabled: alLimite, title });
    }),
    pie(boton("Cancelar", () => cerrar(), "discreto")),
  ]);
}

export function cambiarAccion(contexto, accion) {
  return pantalla(tipoDe(accion), contexto, accion);
}

/** Each screen gives its `campos`, `falta()` with why it cannot be accepted yet, and `leer()`. */
function pantalla(tipo, contexto, previa) {
  const { titulo, construir } = PANTALLAS[tipo];
  let cambiada;
  const puedeCerrar = () => !cambiada() || confirmar("¿Descartar los cambios?", "Lo que pusiste en esta acción se pierde.", "Descartar", "Seguir editando");
  return dialogo(titulo, (cerrar) => {
    const motivo = crear("p", { class: "motivo", role: "status" });
    const aceptar = boton(previa ? "Guardar" : "Agregar", null, "primario", { type: "submit" });
    const revisar = () => {
      motivo.textContent = falta();
      aceptar.disabled = Boolean(motivo.textContent);
    };
    const { campos, falta, leer } = construir(contexto, previa ?? {}, revisar);
    const inicial = JSON.stringify(leer());
    cambiada = () => JSON.stringify(leer()) !== inicial;
    const onsubmit = (evento) => {
      evento.preventDefault();
      cerrar(leer());
    };
    revisar();
    const botones = pie(boton("Cancelar", () => cerrar(), "discreto"), aceptar);
    const ruta = [`En «${contexto.habitacion.nombre}»`, ...contexto.usos.map((uso) => `tras usar ${uso}`)].join(", ");
    return [crear("p", { class: "tenue" }, ruta), crear("form", { class: "formulario", oninput: revisar, onsubmit }, ...campos, motivo, botones)];
  }, "", puedeCerrar);
}

function campo(etiqueta, control) {
  control.ariaLabel = etiqueta;
  return crear("label", { class: "campo" }, etiqueta, control);
}

function desplegable(opciones, elegida) {
  const opcion = (value) => crear("option", { value, selected: value === elegida }, value);
  return crear("select", {}, crear("option", { value: "" }, "Elige…"), ...opciones.map(opcion));
}

function texto(valor = "") {
  return crear("textarea", { rows: 2, maxlength: AJUSTES.descripcion }, valor);
}

function ir({ laberinto, habitacion, usos }, previa) {
  const destino = desplegable(laberinto.habitaciones.map(({ nombre }) => nombre), previa.ir);
  const vuelta = crear("input", { type: "checkbox", checked: Boolean(previa.conVuelta) });
  const repetida = () =>
    !usos.length && destino.value !== previa.ir && habitacion.acciones.some(({ ir }) => ir === destino.value);
  return {
    campos: [campo("Habitación", destino), crear("label", { class: "casilla" }, vuelta, "Agregar también la puerta de vuelta")],
    falta: () => (!destino.value ? "Elige adónde lleva." : repetida() ? "Esta habitación ya tiene esa puerta." : ""),
    leer: () => ({ ir: destino.value, conVuelta: vuelta.checked }),
  };
}

function agarrar({ laberinto }, previa) {
  const nombre = crear("input", { value: previa.agarrar, maxlength: AJUSTES.nombre, autocomplete: "off" });
  const descripcion = texto(previa.descripcion ?? descripcionDe(laberinto, nombre.value));
  // Another unit of a known item starts with its description, and keeps its spelling.
  let propia = descripcion.value;
  descripcion.addEventListener("input", () => (propia = descripcion.value));
  nombre.addEventListener("input", () => {
    const conocida = iguales(nombre.value, previa.agarrar ?? "") ? "" : descripcionDe(laberinto, nombre.value);
    descripcion.value = conocida || propia;
  });
  const conocido = () => elementos(laberinto).find((otro) => otro !== previa.agarrar && iguales(otro, nombre.value));
  return {
    campos: [campo("Elemento", nombre), campo("Descripción (opcional)", descripcion)],
    falta: () => reparo(nombre.value),
    leer: () => ({ agarrar: conocido() ?? limpiar(nombre.value), descripcion: descripcion.value.trim(), antes: previa.antes ?? previa.agarrar }),
  };
}

function usar(contexto, previa, revisar) {
  const opciones = [...new Set([...elementos(contexto.laberinto), previa.usar].filter(Boolean))];
  const elemento = desplegable(opciones, previa.usar);
  const relato = texto(previa.texto);
  const resumen = crear("output");
  const dentro = () => ({ ...contexto, usos: [...contexto.usos, elemento.value || "el elemento"] });
  const elegir = boton("", async () => adoptar(await pedirAccion(dentro())), "chico");
  const retocar = boton("Editar", async () => adoptar(await cambiarAccion(dentro(), habilita)), "chico discreto");
  let { habilita } = previa;

  function pintar() {
    resumen.textContent = habilita ? describir(habilita) : "Todavía nada";
    resumen.className = habilita ? "" : "tenue";
    elegir.textContent = habilita ? "Cambiar acción" : "Agregar acción";
    retocar.hidden = !habilita;
  }

  function adoptar(nueva) {
    habilita = nueva ?? habilita;
    pintar();
    revisar();
  }

  function falta() {
    if (!opciones.length) return "Este laberinto aún no tiene elementos. Agrega antes una acción de agarrar.";
    if (!elemento.value) return "Elige el elemento que se usa.";
    return cadena(habilita).length ? "" : "Falta la acción que habilita.";
  }

  pintar();
  return {
    campos: [
      campo("Elemento", elemento),
      crear("div", { class: "campo" }, "Al usarlo habilita", crear("div", { class: "habilita" }, resumen, retocar, elegir)),
      campo("Lo que lee el jugador (opcional)", relato),
    ],
    falta,
    leer: () => ({ usar: elemento.value, texto: relato.value.trim(), habilita }),
  };
}
