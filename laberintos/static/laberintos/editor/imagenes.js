// The dialog that picks a picture: a scene of the game's, or an upload.

import { crear } from "../../nucleo/dom.js";
import { boton, dialogo, pie } from "../piezas.js";
import { AJUSTES, direccionDe } from "./ajustes.js";
import { elegirArchivo, enviar } from "./servidor.js";

const TIPOS = "image/png,image/jpeg,image/webp,image/gif,image/bmp";

/** Resolves to the picture's name, to "" for none, or to null if dismissed. */
export function elegirImagen(actual, laberinto) {
  const enUso = [laberinto, ...laberinto.habitaciones].map(({ imagen }) => imagen);
  const subidas = new Set(enUso.filter((imagen) => imagen.endsWith(".webp")));
  return dialogo("Elegir imagen", (cerrar) => {
    const fallo = crear("p", { class: "aviso error", role: "alert", hidden: true });
    const subir = boton("Subir una imagen", () => elegirArchivo(TIPOS, alElegir), "primario", { autofocus: true });

    async function alElegir(cuerpo) {
      fallo.hidden = subir.disabled = true;
      try {
        cerrar((await enviar("POST", "imagenes", cuerpo)).imagen);
      } catch ({ mensaje }) {
        fallo.textContent = mensaje;
        fallo.hidden = subir.disabled = false;
      }
    }

    const miniatura = (imagen) => {
      const alt = subidas.has(imagen) ? "Imagen subida" : imagen.replace("escena:", "");
      const atributos = { "aria-current": String(imagen === actual), title: alt, onclick: () => cerrar(imagen) };
      return crear("button", atributos, crear("img", { src: direccionDe(imagen), alt, loading: "lazy" }));
    };
    return [
      crear("p", { class: "tenue" }, "Elige una escena, o sube un PNG, JPEG, WebP, GIF o BMP de hasta 10 MB."),
      crear("div", { class: "galeria" }, ...[...subidas, ...Object.keys(AJUSTES.escenas)].map(miniatura)),
      fallo,
      pie(boton("Cancelar", () => cerrar(), "discreto"), actual && boton("Quitar la imagen", () => cerrar("")), subir),
    ];
  }, "ancha");
}
