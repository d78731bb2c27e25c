// What an author can do to a maze, in the shape of laberintos.dat. No DOM and no network.
// The server checks every result again before it keeps it.

export const limpiar = (texto) => texto.replace(/\s+/g, " ").replace(/\p{C}/gu, "").trim().normalize();
const plegar = (texto) => limpiar(texto).normalize("NFKD").toLowerCase().replaceAll("n\u0303", "ñ").replace(/\p{M}/gu, "");
export const iguales = (uno, otro) => plegar(uno) === plegar(otro);

/** With the empty fields that the stored form leaves out. */
export function completar(laberinto) {
  const vacio = { descripcion: "", imagen: "" };
  return {
    ...{ ...vacio, publicado: false, inicial: null, final: null, objetos: [] },
    ...laberinto,
    habitaciones: laberinto.habitaciones.map((habitacion) => ({ ...vacio, acciones: [], ...habitacion })),
  };
}

export function nombreLibre(base, existentes) {
  for (let n = existentes.length + 1; ; n++) {
    if (!existentes.some(({ nombre }) => iguales(nombre, `${base} ${n}`))) return `${base} ${n}`;
  }
}

export function claveNueva() {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (n) => n.toString(16).padStart(2, "0")).join("");
}

export function cadena(accion) {
  return accion ? [accion, ...cadena(accion.habilita)] : [];
}

export function acciones(laberinto) {
  return laberinto.habitaciones.flatMap((habitacion) => habitacion.acciones.flatMap(cadena));
}

export function tipoDe(accion) {
  return ["ir", "agarrar", "usar"].find((tipo) => accion[tipo]);
}

export function rotulo(accion) {
  return `${{ ir: "Ir a", agarrar: "Agarrar", usar: "Usar" }[tipoDe(accion)]} ${accion[tipoDe(accion)]}`;
}

export function describir(accion) {
  return cadena(accion).map(rotulo).join(" → ");
}

/** The items that can be taken somewhere in this maze. */
export function elementos(laberinto) {
  return [...new Set(acciones(laberinto).map(({ agarrar }) => agarrar).filter(Boolean))];
}

export function descripcionDe(laberinto, nombre) {
  return laberinto.objetos.find((objeto) => iguales(objeto.nombre, nombre))?.descripcion ?? "";
}

/** Each door, with its room and the items that open it. */
export function puertas(laberinto) {
  return laberinto.habitaciones.flatMap((habitacion) =>
    habitacion.acciones.flatMap((accion) => {
      const { ir } = cadena(accion).at(-1);
      const llaves = cadena(accion).slice(0, -1).map(({ usar }) => usar);
      return ir ? [{ habitacion, accion, ir, llaves }] : [];
    }),
  );
}

export const jugable = (laberinto) => Boolean(laberinto.inicial && laberinto.final);

/** Why a name will not do among `otros`, or "". */
export function reparo(nombre, otros = []) {
  if (!plegar(nombre)) return "Escribe un nombre.";
  return otros.some((otro) => iguales(otro.nombre, nombre)) ? `Ya hay otra habitación llamada «${nombre}».` : "";
}

export function agregarHabitacion(laberinto) {
  const nombre = nombreLibre("Habitación", laberinto.habitaciones);
  laberinto.habitaciones.push({ nombre, descripcion: "", imagen: "", acciones: [] });
}

export function renombrarHabitacion(laberinto, habitacion, nombre) {
  for (const accion of acciones(laberinto)) if (accion.ir === habitacion.nombre) accion.ir = nombre;
  cambiarMarcas(laberinto, habitacion.nombre, nombre);
  habitacion.nombre = nombre;
}

export function puertasHacia(laberinto, habitacion) {
  return puertas(laberinto).filter((puerta) => puerta.ir === habitacion.nombre && puerta.habitacion !== habitacion);
}

export function quitarHabitacion(laberinto, habitacion) {
  for (const puerta of puertasHacia(laberinto, habitacion)) {
    puerta.habitacion.acciones.splice(puerta.habitacion.acciones.indexOf(puerta.accion), 1);
  }
  cambiarMarcas(laberinto, habitacion.nombre, null);
  laberinto.habitaciones.splice(laberinto.habitaciones.indexOf(habitacion), 1);
}

function cambiarMarcas(laberinto, antes, ahora) {
  for (const marca of ["inicial", "final"]) if (laberinto[marca] === antes) laberinto[marca] = ahora;
}

/** Adds an action, or replaces the one at `puesto`. It may bring an item's description or former name, or a door back. */
export function ponerAccion(laberinto, habitacion, pedida, puesto = habitacion.acciones.length) {
  const accion = structuredClone(pedida);
  const ultima = cadena(accion).at(-1);
  const { descripcion, conVuelta, antes } = ultima;
  delete ultima.antes;
  delete ultima.descripcion;
  delete ultima.conVuelta;
  habitacion.acciones[puesto] = accion;
  if (descripcion !== undefined) {
    const renombrado = !elementos(laberinto).includes(antes) && antes;
    for (const otra of acciones(laberinto)) {
      const tipo = tipoDe(otra);
      if (tipo !== "ir" && (iguales(otra[tipo], ultima.agarrar) || otra[tipo] === renombrado)) otra[tipo] = ultima.agarrar;
    }
    laberinto.objetos = laberinto.objetos.filter(({ nombre }) => !iguales(nombre, ultima.agarrar));
    if (descripcion) laberinto.objetos.push({ nombre: ultima.agarrar, descripcion });
  }
  const destino = conVuelta && laberinto.habitaciones.find(({ nombre }) => nombre === ultima.ir);
  if (destino && !destino.acciones.some(({ ir }) => ir === habitacion.nombre)) {
    destino.acciones.push({ ir: habitacion.nombre });
  }
}

/** What must hold after any change. */
export function asentar(laberinto) {
  const citados = new Set(acciones(laberinto).map(({ agarrar, usar }) => plegar(agarrar ?? usar ?? "")));
  laberinto.objetos = laberinto.objetos.filter(({ nombre }) => citados.has(plegar(nombre)));
  // Undeclared, a lock for a `mono` that nobody takes would be read as a misspelt `moño`.
  const conocidos = new Set([...elementos(laberinto), ...laberinto.objetos.map(({ nombre }) => nombre)]);
  for (const { usar } of acciones(laberinto)) {
    if (usar && !conocidos.has(usar)) laberinto.objetos.push({ nombre: usar });
    conocidos.add(usar);
  }
  laberinto.publicado &&= jugable(laberinto);
}
