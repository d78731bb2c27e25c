// The list of mazes, and the selected one's card.

import { avisar } from "../../nucleo/dom.js";
import { confirmar, contar, informar } from "../piezas.js";
import { empezarANombrar, ligarFicha, pintarLista } from "./campos.js";
import { claveNueva, nombreLibre, reparo } from "./documento.js";
import { direccionDeLaberinto, elegirArchivo, enviar } from "./servidor.js";

export function montarLaberintos(taller, guardado) {
  const por = (id) => document.getElementById(id);
  const vivas = () => taller.fichas.filter(({ laberinto }) => laberinto);

  ligarFicha(por("laberinto"), taller, {
    parte: (laberinto) => laberinto,
    reparo,
    renombrar: (laberinto, _, nombre) => (laberinto.nombre = nombre),
  });

  taller.alCambiar(() => {
    const filas = vivas().map((ficha) => ({
      nombre: ficha.laberinto.nombre,
      etiquetas: [!ficha.laberinto.publicado && "borrador"],
      elegida: ficha === taller.ficha,
      elegir: () => taller.elegir(ficha),
    }));
    pintarLista(por("laberintos"), filas, "Todavía no hay laberintos.");
    por("quitar-laberinto").disabled = por("exportar").disabled = !taller.laberinto;
  });

  por("agregar-laberinto").addEventListener("click", () => {
    const nombre = nombreLibre("Laberinto", vivas().map(({ laberinto }) => laberinto));
    taller.agregar({ clave: claveNueva(), nombre, habitaciones: [] });
    empezarANombrar(por("laberinto"));
  });

  por("quitar-laberinto").addEventListener("click", async () => {
    const { nombre, habitaciones } = taller.laberinto;
    const explicacion = `Tiene ${contar(habitaciones.length, "habitación", "habitaciones")}. Las partidas empezadas y los historiales no cambian. Podrás deshacerlo mientras no cierres el editor.`;
    if (!habitaciones.length || (await confirmar(`¿Quitar «${nombre}»?`, explicacion, "Quitar"))) taller.quitar();
  });

  por("exportar").addEventListener("click", async () => {
    const { ficha } = taller;
    await guardado.guardar();
    if (ficha.percance) return informar("Antes hay que guardarlo", ficha.percance.mensaje);
    Object.assign(document.createElement("a"), { href: direccionDeLaberinto(ficha.clave), download: "" }).click();
  });

  por("importar").addEventListener("click", () =>
    elegirArchivo(".json,.dat", async (cuerpo) => {
      try {
        await guardado.guardar();
        const { claves, avisos } = await enviar("POST", "importar", cuerpo);
        await guardado.traer();
        taller.elegir(taller.fichas.find(({ clave }) => clave === claves[0]) ?? taller.ficha);
        if (avisos.length > 1) informar("Importado, con avisos", avisos.join("\n"));
        else avisar(avisos[0], "exito");
      } catch ({ mensaje }) {
        informar("No se pudo importar", mensaje);
      }
    }),
  );
}
