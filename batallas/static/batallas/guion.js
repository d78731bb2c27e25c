// A battle's chronicle as a script: what to say for each event, and how both sides stand after it.

import { rotulo as porOmision } from "./nombres.js";
import { aplicar, fraseTactica, trasElCambio } from "./tactica.js";

const EFECTOS = new Map([[2, "¡Es muy eficaz!"], [0.5, "Es poco eficaz."]]);

export function rotulo(cronica, nombre) {
  return Object.hasOwn(cronica.rotulos, nombre) ? cronica.rotulos[nombre] : porOmision(nombre);
}

function jugador(cronica, usuario) {
  return cronica.rotulos_de_jugadores[cronica.jugadores.indexOf(usuario)];
}

/** Two types can multiply to 4 or to 0.25. */
export function efecto(efectividad) {
  return EFECTOS.get(Math.min(2, Math.max(0.5, efectividad))) ?? "";
}

function frase(cronica, suceso) {
  const quien = jugador(cronica, suceso.jugador);
  const de = (campo) => rotulo(cronica, suceso[campo] ?? "");
  const esPropio = suceso.jugador === cronica.propio;
  const pokemon = de("pokemon") + (esPropio ? "" : cronica.propio ? " rival" : ` de ${quien}`);
  switch (suceso.suceso) {
    case "ataque": {
      const golpe = `${pokemon} usa ${de("movimiento")}: ${suceso.dano} de daño.`;
      return `${golpe} ${efecto(suceso.efectividad)}`.trim();
    }
    case "entrada":
      return esPropio ? `¡Adelante, ${pokemon}!` : `${quien} saca a ${de("pokemon")}.`;
    case "cambio":
      if (esPropio) return `¡Adelante, ${de("entra")}!`;
      if (suceso.forzado) return `${quien} saca a ${de("entra")}.`;
      return `${quien} retira a ${de("sale")} y saca a ${de("entra")}.`;
    case "debilitado":
      return `¡${pokemon} se debilita!`;
    case "pasar":
      if (esPropio) return suceso.tiempo_agotado ? "Se te acabó el tiempo." : "Pasas.";
      return suceso.tiempo_agotado ? `A ${quien} se le acaba el tiempo.` : `${quien} pasa.`;
    default:
      return fraseTactica(suceso, { entrenador: quien, pokemon, movimiento: de("movimiento") });
  }
}

/** The Pokémon that a switch brings in, as it was before any hit of that turn. */
function entrante({ entra, nivel, tipos, salud_actual, salud_maxima }) {
  return { especie: entra, nivel, tipos, salud_actual, salud_maxima };
}

/** `[{suceso, lado, texto, lados}]` for turn `numero`. Turn 0 is each side's entrance. */
export function pasos(cronica, numero) {
  if (numero === 0) {
    const { lados } = cronica.turnos[0];
    if (!lados[0].activo) {
      const texto = "Cada uno elige en secreto tres de los seis prestados.";
      return [{ suceso: { suceso: "prestamo" }, lado: 0, texto, lados }];
    }
    return lados.map(({ usuario, activo }, lado) => {
      const suceso = { suceso: "cambio", jugador: usuario, entra: activo.especie, forzado: true };
      return { suceso, lado, texto: frase(cronica, suceso), lados };
    });
  }
  let { lados } = cronica.turnos[numero - 1];
  return cronica.turnos[numero].sucesos.map((suceso) => {
    const lado = cronica.jugadores.indexOf(suceso.jugador);
    lados = structuredClone(lados);
    if (suceso.suceso === "ataque") lados[1 - lado].activo.salud_actual = suceso.salud_actual;
    if (suceso.suceso === "debilitado") lados[lado].restantes -= 1;
    const alFinal = cronica.turnos[numero].lados[lado];
    if (suceso.suceso === "entrada") lados[lado] = alFinal;
    if (suceso.suceso === "cambio") {
      const conocido = trasElCambio(lados[lado], alFinal, suceso);
      lados[lado] = conocido ?? { ...lados[lado], activo: entrante(suceso) };
    }
    aplicar(suceso, lados[lado].activo);
    return { suceso, lado, texto: frase(cronica, suceso), lados };
  }).filter((paso) => paso.texto);
}

/** `{titulo, detalle}` for a battle that has ended. */
export function desenlace(cronica) {
  const { ganador, motivo, turnos } = cronica.fin;
  const duracion = `${turnos} ${turnos === 1 ? "turno" : "turnos"}`;
  if (!ganador) return { titulo: "Batalla nula", detalle: `Sin ganador tras ${duracion}.` };
  const rival = jugador(cronica, cronica.jugadores.find((usuario) => usuario !== ganador));
  const detalles = {
    rendicion: `${rival} se rindió tras ${duracion}.`,
    abandono: `${rival} abandonó tras ${duracion}.`,
    tiempo: `Se acabó el tiempo tras ${duracion}, y tenía más ${cronica.fin.por} que ${rival}.`,
  };
  const detalle = detalles[motivo] ?? `Venció a ${rival} en ${duracion}.`;
  return { titulo: `¡Gana ${jugador(cronica, ganador)}!`, detalle };
}
