// The code editor, which is Ace: one session for each file, and the marks of a run's faults.

/** @import { Falta } from "./prueba.js" */

const { ace } = /** @type {any} */ (globalThis);
const { Range } = ace.require("ace/range");

ace.config.setMessages({
  "text-input.aria-roledescription": "editor",
  "text-input.aria-label": "línea $0",
  "editor.scroller.aria-roledescription": "editor",
  "editor.scroller.aria-label": "Tu código. Pulsa Intro para escribir, y Escape para salir.",
  "editor.gutter.aria-roledescription": "margen",
  "editor.gutter.aria-label": "Números de línea y fallos. Pulsa Intro para recorrerlos.",
  "gutter.annotation.aria-label.error": "Fallo en la línea $0",
  "gutter-tooltip.aria-label.error.singular": "fallo",
  "gutter-tooltip.aria-label.error.plural": "fallos",
  "search-box.find.placeholder": "Buscar",
  "search-box.find-all.text": "Todos",
  "search-box.replace.placeholder": "Cambiar por",
  "search-box.replace-next.text": "Cambiar",
  "search-box.replace-all.text": "Todos",
  "search-box.search-counter": "$0 de $1",
});

export class Editor {
  abierto = "bot.py";
  /** @type {Map<string, any>} */
  #sesiones = new Map();
  /** @type {Falta[]} */
  #faltas = [];
  #poniendo = false;
  #ace;

  /**
   * @param {HTMLElement} hueco
   * @param {(nombre: string, texto: string) => void} alEditar
   */
  constructor(hueco, alEditar) {
    this.alEditar = alEditar;
    this.#ace = ace.edit(hueco.appendChild(document.createElement("div")), {
      showPrintMargin: false,
      showFoldWidgets: false,
      enableKeyboardAccessibility: true,
      enableMobileMenu: false, // It is in English.
      textInputAriaLabel: "Tu código",
    });
    this.#ace.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "gotoline"]);
  }

  /** Leaves nothing behind, not even in the history of Ctrl+Z. */
  cerrar() {
    this.#ace.destroy();
    this.#ace.container.remove();
  }

  /** @param {Map<string, string>} archivos */
  mostrar(archivos) {
    this.#poniendo = true;
    for (const nombre of this.#sesiones.keys()) {
      if (!archivos.has(nombre)) this.#sesiones.delete(nombre);
    }
    for (const [nombre, texto] of archivos) {
      const sesion = this.#sesiones.get(nombre) ?? this.#crear(nombre, texto);
      if (sesion.getValue() !== texto.replace(/\r\n?/g, "\n")) {
        const cursor = sesion.selection.getCursor();
        sesion.doc.setValue(texto);
        sesion.selection.moveToPosition(cursor);
      }
    }
    this.#poniendo = false;
    this.abrir(archivos.has(this.abierto) ? this.abierto : "bot.py");
    this.marcar(this.#faltas);
  }

  /** @param {string} nombre */
  abrir(nombre) {
    this.abierto = nombre;
    this.#ace.setSession(this.#sesiones.get(nombre));
  }

  /** @param {Falta[]} faltas A mark follows its line, and goes once the line is edited. */
  marcar(faltas) {
    this.#faltas = faltas;
    for (const [nombre, sesion] of this.#sesiones) {
      const marcas = faltas
        .filter(({ archivo }) => archivo === nombre)
        .map((falta) => ({ row: fila(sesion, falta), text: falta.motivo, type: "error" }))
        .filter(({ row }) => row >= 0);
      if (JSON.stringify(marcas) === JSON.stringify(sesion.getAnnotations())) continue;
      for (const { id, clazz } of Object.values(sesion.getMarkers())) {
        if (clazz === "con-fallo") sesion.removeMarker(id);
      }
      for (const { row } of marcas) {
        sesion.addMarker(new Range(row, 0, row, 1), "con-fallo", "fullLine");
      }
      sesion.setAnnotations(marcas);
    }
  }

  /** @param {Falta} falta */
  ir(falta) {
    if (!this.#sesiones.has(falta.archivo)) return;
    this.abrir(falta.archivo);
    this.#ace.gotoLine(fila(this.#ace.session, falta) + 1 || falta.linea || 1, Infinity);
    this.#ace.container.scrollIntoView({ block: "nearest" });
    this.#ace.focus();
  }

  /**
   * @param {string} nombre
   * @param {string} texto
   */
  #crear(nombre, texto) {
    const sesion = ace.createEditSession(texto, nombre.endsWith(".py") ? "ace/mode/python" : "");
    sesion.setOptions({ useWorker: false, tabSize: 4, useSoftTabs: true, newLineMode: "unix" });
    sesion.setUseWrapMode(true);
    sesion.on("change", () => this.#poniendo || this.alEditar(nombre, sesion.getValue()));
    this.#sesiones.set(nombre, sesion);
    return sesion;
  }
}

/**
 * The nearest row, from 0, that still has the text that failed. Otherwise -1.
 * @param {any} sesion
 * @param {Falta} falta
 */
function fila(sesion, { linea, codigo }) {
  if (!linea) return -1;
  const apretar = (/** @type {string} */ texto) => texto.replace(/[\s\p{C}]/gu, "").slice(0, 200);
  /** @type {string[]} */
  const lineas = sesion.doc.getAllLines();
  const iguales = [...lineas.keys()].filter((n) => apretar(lineas[n]) === apretar(codigo));
  return iguales.sort((a, b) => Math.abs(a + 1 - linea) - Math.abs(b + 1 - linea))[0] ?? -1;
}
