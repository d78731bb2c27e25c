// The player's Pokémon, and the Pokédex.

import { contar, rotulo } from "../../batallas/nombres.js";
import { boton, cerrarDialogos, confirmar, enlace, vacio } from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { carta, loQueSePierde, verFicha } from "../cartas.js";
import { juego } from "../estado.js";
import { Explorador } from "../explorador.js";
import { pantalla, repintar } from "../navegacion.js";
import { orden } from "../servidor.js";
import { actualizar } from "../situacion.js";

/**
 * @param {string} etiqueta
 * @param {[string, string][]} destinos Each one's route and text.
 * @param {string} actual
 */
function segmentos(etiqueta, destinos, actual) {
  const enlaces = destinos.map(([ruta, texto]) =>
    crear("a", { href: `#/${ruta}`, "aria-current": ruta === actual && "true" }, texto),
  );
  return crear("nav", { class: "segmentos", "aria-label": etiqueta }, ...enlaces);
}

/** @param {string} actual */
export function secciones(actual) {
  return segmentos(
    "Secciones",
    [
      ["coleccion", "Los míos"],
      ["pokedex", "Pokédex"],
      ["tipos", "Tipos"],
    ],
    actual,
  );
}

/** @param {import("mensajes").PokemonVisto} ficha */
async function liberar(ficha) {
  const { pokemon, valor } = ficha;
  const nombre = rotulo(pokemon.especie);
  const { especies } = await orden("pokedex", ["tengo"]);
  const avisos = [
    `Se va para siempre, con su nivel ${pokemon.nivel}, a cambio de ${contar(valor, "moneda")}.`,
    especies.find(({ especie }) => especie === pokemon.especie)?.copias === 1 &&
      `Es tu único ${nombre}.`,
    ...loQueSePierde(ficha),
  ];
  if (!(await confirmar(`¿Liberar a ${nombre}?`, avisos.filter(Boolean).join(" "), "Liberar")))
    return;
  const { ganadas } = await orden("liberar", [`#${pokemon.id}`], { precio: valor });
  cerrarDialogos();
  avisar(`Liberaste a ${nombre} y ganas ${contar(ganadas, "moneda")}.`, "exito");
  await actualizar();
}

/** @param {import("mensajes").PokemonVisto} ficha */
function botonDeLiberar(ficha) {
  return boton("Liberar", () => liberar(ficha), "discreto", { "data-clave": ficha.valor });
}

pantalla("coleccion", {
  titulo: "Colección",
  pestana: "coleccion",
  async pintar({ alCambiar }) {
    if (!juego.pokemon) {
      return [
        secciones("coleccion"),
        vacio(
          "Aún no tienes Pokémon",
          "Salen de los sobres.",
          enlace("Ir a la tienda", "tienda", "boton primario"),
        ),
      ];
    }
    const explorador = new Explorador(({ id }) => verFicha(`#${id}`, botonDeLiberar));
    alCambiar(() => (juego.pokemon ? explorador.refrescar() : repintar()));
    return [secciones("coleccion"), (await explorador.empezar()).raiz];
  },
});

/** @param {import("mensajes").EspecieDePokedex} especie */
function sello({ copias, tenida }) {
  if (copias) return `×${copias}`;
  return tenida ? "La tuviste" : crear("span", { class: "solo-lector" }, "Te falta");
}

pantalla("pokedex", {
  titulo: "Pokédex",
  pestana: "coleccion",
  async pintar({ argumento }) {
    const { especies, tenidas, existentes } = await orden("pokedex", argumento ? [argumento] : []);
    const cartas = especies.map((una) => {
      const hecha = carta(una, {
        pie: una.numero ? `N.º ${una.numero}` : "",
        sello: sello(una),
        alPulsar: () => verFicha(una.especie),
      });
      hecha.classList.toggle("falta", !una.tenida);
      return hecha;
    });
    return [
      secciones("pokedex"),
      crear(
        "label",
        { class: "experiencia" },
        `Tienes ${tenidas} de ${existentes} especies registradas`,
        crear("progress", { value: tenidas, max: existentes }),
      ),
      segmentos(
        "Filtro",
        [
          ["pokedex", "Todas"],
          ["pokedex/tengo", "Tengo"],
          ["pokedex/tuve", "Tuve"],
          ["pokedex/faltan", "Faltan"],
        ],
        argumento ? `pokedex/${argumento}` : "pokedex",
      ),
      cartas.length
        ? crear("div", { class: "cartas" }, ...cartas)
        : vacio(argumento === "faltan" ? "¡No te falta ninguna!" : "Ninguna todavía"),
    ];
  },
});
