// What can be done with whole files: add, rename, delete, upload, download, and go back a version.

import { boton, confirmar, dialogo, formulario, reemplazar, vacio } from "../nucleo/controles.js";
import { avisar, crear, fechaLocal } from "../nucleo/dom.js";
import { tokenDeSesion } from "../nucleo/sesion.js";
import { PAGINA } from "./pagina.js";

/** @import { Borrador, Cambios } from "./borrador.js" */

const NOMBRE = /^[\p{L}\p{N}_]([\p{L}\p{N}_ .-]{0,55}[\p{L}\p{N}_])?$/u;

/** @param {string} mensaje */
function negativa(mensaje) {
  return { error: "bot_invalido", mensaje };
}

/**
 * @param {Borrador} borrador
 * @param {Cambios} cambios
 * @param {string} nota
 */
async function comoVersion(borrador, cambios, nota) {
  await borrador.guardar(); // What it replaces must reach the server first.
  borrador.editar(cambios, nota);
  await borrador.guardar();
}

/**
 * Asks for the name of a new file, or for another name for `anterior`.
 * @param {Borrador} borrador
 * @param {(nombre: string) => void} alTerminar
 * @param {string} [anterior]
 */
export function nombrar(borrador, alTerminar, anterior) {
  /** @param {Record<string, string>} campos */
  function poner(campos) {
    const escrito = campos.nombre.trim().normalize();
    const nombre = escrito.includes(".") ? escrito : `${escrito}.py`;
    const { archivos } = borrador;
    const otros = [...archivos.keys()].filter((otro) => otro !== anterior);
    if (!NOMBRE.test(escrito)) throw negativa("Usa letras, cifras y guiones bajos, como ayuda.py.");
    if (otros.some((otro) => otro.toLowerCase() === nombre.toLowerCase())) {
      throw negativa(`Ya tienes un archivo ${nombre}. Elige otro nombre.`);
    }
    if (otros.length >= PAGINA.topes.archivos) {
      throw negativa(`Un bot tiene hasta ${PAGINA.topes.archivos} archivos. Borra alguno.`);
    }
    const quitado = anterior ? { [anterior]: null } : {};
    borrador.editar({ ...quitado, [nombre]: archivos.get(anterior ?? "") ?? "" });
    caja.close();
    alTerminar(nombre);
  }
  const campo = crear("input", {
    name: "nombre",
    value: anterior,
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
  });
  const caja = dialogo(
    anterior ? "Cambiar el nombre" : "Archivo nuevo",
    formulario(
      "pila",
      poner,
      crear(
        "label",
        { class: "campo" },
        "Nombre",
        campo,
        crear("small", {}, "Si se llama ayuda.py, en bot.py escribe: import ayuda"),
      ),
      crear("button", { class: "boton primario", type: "submit" }, anterior ? "Cambiar" : "Crear"),
    ),
  );
  campo.focus();
}

/**
 * @param {Borrador} borrador
 * @param {string} nombre
 */
export async function borrar(borrador, nombre) {
  if (await confirmar(`¿Borrar ${nombre}?`, "Podrás recuperarlo en Versiones.", "Borrar")) {
    await comoVersion(borrador, { [nombre]: null }, `Sin ${nombre}`);
  }
}

/**
 * A notebook's pictures and results can weigh far more than its code.
 * @param {File} archivo
 */
async function aligerado(archivo) {
  if (!/\.ipynb$/i.test(archivo.name) || archivo.size > 100 * PAGINA.topes.subida) return archivo;
  try {
    const cuaderno = JSON.parse(await archivo.text());
    const texto = JSON.stringify(cuaderno, ["cells", "cell_type", "source"]);
    return archivo.size > PAGINA.topes.subida ? new File([texto], archivo.name) : archivo;
  } catch {
    return archivo; // The server says what is wrong with it.
  }
}

/**
 * @param {Borrador} borrador
 * @param {File[]} elegidos
 */
export async function subir(borrador, elegidos) {
  const archivos = await Promise.all(elegidos.map(aligerado));
  const { subida, archivos: cuantos } = PAGINA.topes;
  if (archivos.length > cuantos || archivos.reduce((suma, { size }) => suma + size, 0) > subida) {
    throw negativa(
      `Se suben hasta ${cuantos} archivos y ${subida / 1000} KB. Elige solo los que usa tu bot.`,
    );
  }
  const cuerpo = new FormData();
  for (const archivo of archivos) cuerpo.append("archivos", archivo);
  await borrador.guardar();
  const { cambios, aviso } = await borrador.llamar("/subidas", cuerpo);
  await comoVersion(borrador, cambios, `Subiste ${archivos.map(({ name }) => name).join(", ")}`);
  avisar(`Subido. ${aviso} Lo que tenías antes está en Versiones.`, "exito");
}

/**
 * One file as it is, and several in a ZIP. If the server cannot make it, they go one by one.
 * @param {Borrador} borrador
 */
export async function descargar(borrador) {
  const { archivos } = borrador;
  if (archivos.size > 1 && !borrador.fallo) {
    const headers = { Authorization: `Bearer ${tokenDeSesion()}` };
    const zip = await borrador
      .guardar()
      .then(() => fetch("/api/taller/descarga", { headers }))
      .catch(() => null);
    if (zip?.ok) return bajar("bot.zip", await zip.blob());
  }
  for (const [nombre, texto] of archivos) bajar(nombre, new Blob([texto]));
}

/**
 * @param {string} download
 * @param {Blob} contenido
 */
function bajar(download, contenido) {
  const href = URL.createObjectURL(new Blob([contenido], { type: "application/octet-stream" }));
  crear("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {Borrador} borrador */
export async function verVersiones(borrador) {
  await borrador.guardar();
  /** @type {{id_version: number, fecha: string, nota: string}[]} */
  const versiones = await borrador.llamar("/versiones");
  const muestra = crear("div", { class: "muestra", tabindex: 0 });

  /** @param {number} puesto */
  async function mostrar(puesto) {
    const { id_version: id, fecha } = versiones[puesto];
    /** @type {{archivos: Record<string, string>}} */
    const { archivos } = await borrador.llamar(`/versiones/${id}`);
    for (const [n, otro] of botones.entries()) otro.setAttribute("aria-pressed", `${n === puesto}`);
    async function recuperar() {
      const fuera = Object.fromEntries([...borrador.archivos.keys()].map((n) => [n, null]));
      await comoVersion(
        borrador,
        { ...fuera, ...archivos },
        `Copia de la del ${fechaLocal(fecha)}`,
      );
      caja.close();
      avisar("Recuperada. La que tenías sigue en Versiones.", "exito");
    }
    reemplazar(
      muestra,
      puesto > 0 && boton("Recuperar esta versión", recuperar, "primario", { "data-clave": id }),
      ...Object.entries(archivos).flatMap(([nombre, texto]) => [
        crear("h3", {}, nombre),
        crear("pre", {}, texto),
      ]),
    );
  }

  const botones = versiones.map(({ fecha, nota }, n) =>
    boton(
      [crear("b", {}, n ? fechaLocal(fecha) : "La de ahora"), crear("small", {}, nota)],
      () => mostrar(n),
      "discreto",
    ),
  );
  const caja = dialogo(
    "Versiones",
    versiones.length
      ? crear("div", { class: "versiones" }, crear("div", { class: "lista" }, ...botones), muestra)
      : vacio("Aún no hay ninguna", "Se guardan solas mientras escribes, y cada vez que pruebas."),
  );
  caja.classList.add("ancha");
  if (versiones.length) await mostrar(Math.min(1, versiones.length - 1));
}
