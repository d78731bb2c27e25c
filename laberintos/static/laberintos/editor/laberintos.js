// The list of mazes, and the selected one's card.

import { avisar, crear } from "../../nucleo/dom.js";
import { confirmar, contar, informar } from "../piezas.js";
import { empezarANombrar, ligarFicha, pintarLista } from "./campos.js";
import { claveNueva, nombreLibre, reparo } from "./documento.js";
import { descargar, elegirArchivo } from "./servidor.js";

function informarFallo(titulo, { mensaje, estado }) {
  const { href } = document.querySelector("#percance a");
  informar(titulo, mensaje, estado === 403 ? crear("a", { href, target: "_blank", class: "boton" }, "Entrar en otra ventana") : null);
}

export function montarLaberintos(taller, guardado) {
  const por = (id) => document.getElementById(id);
  const vivas = () => taller.fichas.filter(({ laberinto }) => laberinto);

  ligarFicha(por("laberinto"), taller, {
    parte: (laberinto) => laberinto,
    reparo,
    renombrar: (laberinto, _, nombre) => (laberinto.nombre = nombre),
  });

  function pintar() {
    const filas = vivas().map((ficha) => ({
      nombre: ficha.laberinto.nombre,
      etiquetas: [!ficha.guardado?.publicado && "borrador"],
      elegida: ficha === taller.ficha,
      elegir: () => taller.elegir(ficha),
    }));
    pintarLista(por("laberintos"), filas, "Todavía no hay laberintos.");
    por("quitar-laberinto").disabled = por("exportar").disabled = !taller.laberinto;
  }

  taller.alCambiar(pintar);
  guardado.addEventListener("cambio", pintar);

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
    if (ficha.percance) return informarFallo("Antes hay que guardarlo", ficha.percance);
    try {
      avisar(`Exportado: ${await descargar(ficha.clave)}`, "exito");
    } catch (error) {
      informarFallo("No se pudo exportar", error);
    }
  });

  por("importar").addEventListener("click", () =>
    elegirArchivo(".json,.dat", async (cuerpo) => {
      try {
        await guardado.guardar();
        const avisos = await guardado.importar(cuerpo);
        if (avisos.length > 1) informar("Importado, con avisos", avisos.join("\n"));
        else avisar(avisos[0], "exito");
      } catch (error) {
        if (error.estado !== 0) informarFallo("No se pudo importar", error);
        else informar("No se sabe si se importó", `${error.mensaje} Impórtalo otra vez: no se duplicará.`);
      }
    }),
  );
}
