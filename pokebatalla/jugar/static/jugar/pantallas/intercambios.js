// Trades: the offers that stand, and making one.

import { jugador, rotulo } from "../../batallas/nombres.js";
import {
  ajustado,
  boton,
  confirmar,
  dialogo,
  formulario,
  icono,
  reemplazar,
  vacio,
} from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { carta, leerFicha, loQueSePierde, mostrarFicha } from "../cartas.js";
import { juego } from "../estado.js";
import { Explorador, releer } from "../explorador.js";
import { A_MENUDO, ir, pantalla } from "../navegacion.js";
import { alEvento, orden, usuario } from "../servidor.js";
import { actualizar } from "../situacion.js";

/** @import { DatosDeIntercambio, DatosDePokemon } from "mensajes" */

/**
 * @param {Node} das
 * @param {Node} recibes
 */
function trueque(das, recibes) {
  const lado = (/** @type {string} */ titulo, /** @type {Node} */ que) =>
    crear("div", {}, crear("small", {}, titulo), que);
  return crear(
    "div",
    { class: "trueque" },
    lado("Das", das),
    icono("cambio"),
    lado("Recibes", recibes),
  );
}

/** @param {DatosDePokemon} pokemon */
function conNivel({ especie, nivel }) {
  return `${rotulo(especie)} (nivel ${nivel})`;
}

/** @param {DatosDeIntercambio} oferta */
function tarjetaDeOferta({ id_intercambio: id, de, para, ofrece, pide }) {
  const propia = de === usuario();
  const [das, recibes] = propia ? [ofrece, pide] : [pide, ofrece];
  const aceptar = async () => {
    const detalle = [
      `Das a ${conNivel(das)} y recibes a ${conNivel(recibes)}. No se puede deshacer.`,
      ...loQueSePierde(await leerFicha(`#${das.id}`)),
    ];
    if (!(await confirmar("¿Cerrar el trato?", detalle.join(" "), "Intercambiar"))) return;
    await orden("aceptar", [id]).finally(actualizar);
    avisar(`¡${rotulo(recibes.especie)} ya es tuyo!`, "exito");
  };
  const [uno, otro] = [das, recibes].map((pokemon) =>
    carta(pokemon, { alPulsar: () => mostrarFicha(pokemon) }),
  );
  return crear(
    "li",
    { class: "tarjeta pila" },
    ajustado(propia ? `Para ${jugador(para)}` : `De ${jugador(de)}`, "h2"),
    trueque(uno, otro),
    crear(
      "div",
      { class: "acciones" },
      boton(
        propia ? "Retirar" : "Rechazar",
        () => orden("rechazar", [id]).finally(actualizar),
        "chico discreto",
        { "data-clave": `no ${id}` },
      ),
      !propia && boton("Aceptar", aceptar, "chico primario", { "data-clave": `sí ${id}` }),
    ),
  );
}

function preguntarConQuien() {
  const seguir = async (/** @type {Record<string, string>} */ { otro }) => {
    const { usuario: hallado } = await orden("inventario", [], { de: otro.trim(), pagina: 1 });
    ir(`intercambiar/${encodeURIComponent(hallado)}`);
  };
  const campo = crear("input", {
    name: "otro",
    required: true,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
  });
  const enviar = crear("button", { class: "boton primario", type: "submit" }, "Seguir");
  dialogo(
    "¿Con quién?",
    formulario(
      "pila",
      seguir,
      crear("label", { class: "campo" }, "Su usuario. No hace falta que esté en línea", campo),
      enviar,
    ),
  );
}

pantalla("intercambios", {
  titulo: "Intercambios",
  pestana: "gente",
  volver: "gente",
  async pintar() {
    const { recibidos, enviados } = await orden("intercambios");
    const nueva = boton("Proponer un intercambio", preguntarConQuien, "primario");
    if (!recibidos.length && !enviados.length)
      return [vacio("No hay ofertas", "Cambia un repetido por uno que te falte.", nueva)];
    return [
      crear("p", {}, nueva),
      crear("ul", { class: "rejilla" }, ...[...recibidos, ...enviados].map(tarjetaDeOferta)),
    ];
  },
});

pantalla("intercambiar", {
  titulo: "Nueva oferta",
  pestana: "gente",
  volver: "intercambios",
  cada: A_MENUDO,
  pintar({ argumento: otro, alCambiar }) {
    /** @type {(DatosDePokemon | null)[]} */
    const elegidos = [null, null];
    const duenos = [undefined, otro];
    /** @type {Explorador | null} */
    let explorador = null;
    const raiz = crear("section", { class: "tarjeta pila estrecha", tabindex: -1 });
    /** @param {number} lado */
    const hueco = (lado) => {
      const elegir = async () => {
        const alElegir = (/** @type {DatosDePokemon} */ pokemon) => {
          elegidos[lado] = pokemon;
          caja.close();
          pintar();
        };
        explorador = await new Explorador(alElegir, duenos[lado]).empezar();
        const caja = dialogo(lado ? `Los de ${jugador(otro)}` : "Los tuyos", explorador.raiz);
      };
      const pokemon = elegidos[lado];
      return pokemon
        ? carta(pokemon, { alPulsar: elegir })
        : boton(lado ? "Elegir uno suyo" : "Elegir uno tuyo", elegir, "hueco");
    };
    const ofrecer = async () => {
      const avisos = loQueSePierde(await leerFicha(`#${elegidos[0]?.id}`)).join(" ");
      if (avisos && !(await confirmar("¿Ofrecerlo?", `Si aceptan, se irá. ${avisos}`, "Ofrecerlo")))
        return;
      await orden("intercambiar", [otro, ...elegidos.map((pokemon) => `#${pokemon?.id}`)]);
      ir("intercambios", { sustituir: true });
    };
    const pintar = () =>
      reemplazar(
        raiz,
        ajustado(`Con ${jugador(otro)}`, "h2"),
        trueque(hueco(0), hueco(1)),
        boton("Enviar la oferta", ofrecer, "primario", {
          "aria-disabled": elegidos.includes(null) && "true",
        }),
      );
    alCambiar(async () => {
      for (const [lado, elegido] of elegidos.entries()) {
        const ahora = elegido && (await releer(elegido, duenos[lado]));
        if (elegidos[lado] === elegido) elegidos[lado] = ahora;
      }
      pintar();
      if (explorador?.raiz.isConnected) await explorador.refrescar();
    });
    pintar();
    return [raiz];
  },
});

alEvento("intercambio", ({ de, para, ofrece, pide, estado }) => {
  // Nothing may cover a battle. An offer waits in the Gente tab.
  if (juego.situacion === "batalla") return;
  const roto = juego.equipo?.pokemon.some(({ id }) => id === ofrece.id);
  const otro = jugador(de === usuario() ? para : de);
  /** @type {Record<string, string>} */
  const frases = {
    pendiente: `${otro} te ofrece a ${rotulo(ofrece.especie)} por tu ${rotulo(pide.especie)}. Míralo en Gente.`,
    aceptado: `${otro} aceptó: ¡${rotulo(pide.especie)} ya es tuyo!${roto ? " Tu equipo quedó incompleto." : ""}`,
  };
  avisar(
    frases[estado] ?? `El intercambio con ${otro} ya no sigue en pie.`,
    estado === "aceptado" ? "exito" : "",
  );
});
