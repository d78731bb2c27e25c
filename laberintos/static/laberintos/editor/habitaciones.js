// The list of rooms, and the selected one's card, marks and actions.

import { avisar, crear } from "../../nucleo/dom.js";
import { boton, confirmar, icono, informar, rellenar } from "../piezas.js";
import { cambiarAccion, pedirAccion } from "./acciones.js";
import { AJUSTES } from "./ajustes.js";
import { empezarANombrar, ligarFicha, pintarLista } from "./campos.js";
import * as documento from "./documento.js";

const MARCAS = ["inicial", "final"];

export function montarHabitaciones(taller) {
  const por = (id) => document.getElementById(id);
  const columna = por("habitacion");
  const contexto = () => ({ laberinto: taller.laberinto, habitacion: taller.habitacion, usos: [] });

  ligarFicha(columna, taller, {
    parte: (_, habitacion) => habitacion,
    reparo: (nombre) => documento.reparo(nombre, taller.laberinto.habitaciones.filter((otra) => otra !== taller.habitacion)),
    renombrar: documento.renombrarHabitacion,
  });

  function poner(rotulo, accion, puesto) {
    if (accion) taller.editar(rotulo, (laberinto, habitacion) => documento.ponerAccion(laberinto, habitacion, accion, puesto));
  }

  function filaDeAccion(accion, puesto) {
    const editar = async () => poner("cambiar la acción", await cambiarAccion(contexto(), accion), puesto);
    const quitar = () => taller.editar("quitar la acción", (_, habitacion) => habitacion.acciones.splice(puesto, 1));
    const mando = (verbo, dibujo, alPulsar) =>
      boton(icono(dibujo), alPulsar, "chico discreto", {
        title: verbo,
        "aria-label": `${verbo}: ${documento.describir(accion)}`,
        "data-foco": `${verbo} ${puesto}`,
      });
    const eslabones = documento.cadena(accion).map((eslabon) => eslabonDe(documento.tipoDe(eslabon), documento.rotulo(eslabon)));
    return crear("li", { class: "accion" }, crear("div", {}, ...eslabones), mando("Editar", "editar", editar), mando("Quitar", "quitar", quitar));
  }

  function eslabonDe(tipo, texto) {
    return crear("p", {}, icono(tipo), crear("span", {}, texto));
  }

  taller.alCambiar(() => {
    const { laberinto, habitacion } = taller;
    const filas = (laberinto?.habitaciones ?? []).map(({ nombre }, puesto) => ({
      nombre,
      etiquetas: MARCAS.filter((marca) => laberinto[marca] === nombre),
      elegida: puesto === taller.puesto,
      elegir: () => taller.elegir(taller.ficha, puesto),
    }));
    pintarLista(por("habitaciones"), filas, laberinto ? "Todavía no tiene habitaciones." : "Elige o agrega un laberinto.");
    por("de-laberinto").textContent = laberinto?.nombre ?? "";
    por("quitar-habitacion").disabled = !habitacion;
    for (const marca of MARCAS) columna.elements[marca].checked = Boolean(habitacion) && laberinto[marca] === habitacion.nombre;
    por("acciones").dataset.vacia = habitacion ? "Todavía no tiene acciones." : "Elige o agrega una habitación.";
    rellenar(
      por("acciones"),
      habitacion?.acciones.map(filaDeAccion),
      columna.elements.final.checked && crear("li", { class: "accion", title: "La habitación final siempre la tiene" }, eslabonDe("salir", "Salir del laberinto")),
    );
  });

  for (const marca of MARCAS) {
    columna.elements[marca].addEventListener("change", ({ target: { checked } }) => {
      const [antes, ahora] = [taller.laberinto[marca], checked ? taller.habitacion.nombre : null];
      taller.editar(`cambiar la habitación ${marca}`, (laberinto) => (laberinto[marca] = ahora));
      if (antes && ahora) avisar(`Solo hay una habitación ${marca}: ahora es «${ahora}», y «${antes}» deja de serlo.`);
    });
  }

  por("agregar-habitacion").addEventListener("click", () => {
    const puesto = taller.laberinto.habitaciones.length;
    if (puesto >= AJUSTES.habitaciones) return informar("No caben más", `Un laberinto tiene como mucho ${AJUSTES.habitaciones} habitaciones.`);
    taller.editar("agregar la habitación", documento.agregarHabitacion, { puesto });
    empezarANombrar(columna);
  });

  por("quitar-habitacion").addEventListener("click", async () => {
    const puertas = documento.puertasHacia(taller.laberinto, taller.habitacion);
    const explicacion = [
      "Estas acciones llevan a ella y se quitarán también. «Deshacer» lo devuelve todo.",
      crear("ul", {}, ...puertas.map(({ habitacion, accion }) => crear("li", {}, `En «${habitacion.nombre}»: ${documento.describir(accion)}`))),
    ];
    if (puertas.length && !(await confirmar(`¿Quitar «${taller.habitacion.nombre}»?`, explicacion, "Quitar"))) return;
    taller.editar("quitar la habitación", documento.quitarHabitacion, { puesto: -1 });
  });

  por("agregar-accion").addEventListener("click", async () => poner("agregar la acción", await pedirAccion(contexto())));
}
