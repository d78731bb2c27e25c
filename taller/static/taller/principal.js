// The workshop's page. All that is a student's lives in one `Taller`, which ends with their session.

import { actuar, boton, cerrarDialogos, confirmar, reemplazar } from "../nucleo/controles.js";
import { crear } from "../nucleo/dom.js";
import { alCambiar, cuenta, entrar, salir } from "../nucleo/sesion.js";
import { sondear } from "../nucleo/sondeo.js";
import { borrar, descargar, nombrar, subir, verVersiones } from "./archivos.js";
import { verBatalla } from "./batalla.js";
import { Borrador } from "./borrador.js";
import { llamadas } from "./cuenta.js";
import { Editor } from "./editor.js";
import { montarEntregas } from "./entregar.js";
import { montarGuia, pintarNiveles } from "./guia.js";
import { el, PAGINA } from "./pagina.js";
import { enMarcha, resultado, situacion } from "./prueba.js";

/**
 * @import { Estado } from "./borrador.js"
 * @import { Nivel } from "./pagina.js"
 * @import { Falta } from "./prueba.js"
 */

const [RIVAL, PARTIDAS] = /** @type {HTMLSelectElement[]} */ ([el("rival"), el("partidas")]);
const ELEGIDOS = /** @type {HTMLInputElement} */ (el("elegidos"));
const PAUSA = 2000;

class Taller {
  #fin = new AbortController();
  /** @type {Estado | null} */
  #estado = null;
  #nivel = PAGINA.niveles[0];
  #conectado = true;

  constructor() {
    const senal = this.#fin.signal;
    this.llamar = llamadas(senal);
    this.borrador = new Borrador(this.llamar, {
      senal,
      alCambiar: () => this.#pintarArchivos(),
      alAvisar: (texto) => el("cruce").replaceChildren(avisoFijo(texto)),
    });
    this.editor = new Editor(el("editor"), (nombre, texto) =>
      this.borrador.editar({ [nombre]: texto }),
    );
    this.mirar = sondear(() => this.#leer(), { senal, pausa: () => this.#pausa() });
    this.mirar();
  }

  cerrar() {
    this.#fin.abort();
    this.editor.cerrar();
    cerrarDialogos();
    for (const caja of document.querySelectorAll("dialog.hoja")) caja.remove();
    for (const id of ["archivos", "del-archivo", "cruce", "situacion", "resultado"]) {
      reemplazar(el(id));
    }
    for (const control of el("taller").querySelectorAll("[aria-busy]")) {
      control.removeAttribute("aria-busy");
    }
  }

  async probar() {
    await this.borrador.guardar();
    const pedida = { rival: RIVAL.value, partidas: Number(PARTIDAS.value) };
    await this.llamar("/pruebas", pedida).finally(this.mirar);
    el("probar").scrollIntoView({ block: "nearest" });
  }

  async cancelar() {
    await this.llamar(`/pruebas/${this.#estado?.prueba?.id_prueba}/cancelacion`, {});
    this.mirar();
  }

  /** @param {string} nombre */
  abrir(nombre) {
    this.editor.abrir(nombre);
    this.#pintarArchivos();
  }

  /** The more students wait for a result, the less often each one asks. */
  #pausa() {
    const pruebas = this.#estado?.prueba?.en_marcha;
    return pruebas ? Math.min(PAUSA, 200 + 100 * pruebas) : PAUSA;
  }

  async #leer() {
    try {
      const [antes, estado] = [this.#estado, await this.borrador.leer()];
      this.#estado = estado;
      this.#conectado = true;
      if (antes) return;
      montarEntregas(el("entregas"), {
        archivos: () => Object.fromEntries(this.borrador.archivos),
        llamar: this.llamar,
        senal: this.#fin.signal,
      });
      el("taller").hidden = false;
      this.#elegir(PAGINA.niveles[estado.nivel] ?? PAGINA.niveles.at(-1));
    } catch (negativa) {
      this.#conectado = false;
      throw negativa;
    } finally {
      this.#pintarPrueba();
    }
  }

  /** @param {Nivel} nivel */
  #elegir(nivel) {
    this.#nivel = nivel;
    RIVAL.value = nivel.rival;
    this.#pintarPrueba();
  }

  #pintarArchivos() {
    const { borrador, editor } = this;
    if (!borrador.cargado) return;
    const { archivos, fallo, sinGuardar } = borrador;
    editor.mostrar(archivos);
    const { abierto } = editor;
    const nombres = new Set(["bot.py", ...[...archivos.keys()].sort()]);
    reemplazar(
      el("archivos"),
      ...[...nombres].map((nombre) =>
        crear(
          "button",
          { "aria-pressed": `${nombre === abierto}`, onclick: () => this.abrir(nombre) },
          nombre,
        ),
      ),
    );
    const renombrar = () => nombrar(borrador, (nombre) => this.abrir(nombre), editor.abierto);
    reemplazar(
      el("del-archivo"),
      abierto !== "bot.py" && boton("Renombrar", renombrar, "chico discreto"),
      abierto !== "bot.py" &&
        boton("Borrar", () => borrar(borrador, editor.abierto), "chico discreto"),
    );
    el("guardado").textContent = fallo ? "Sin guardar" : sinGuardar ? "Guardando…" : "Guardado";
    el("guardado").className = `etiqueta ${fallo ? "error" : sinGuardar ? "" : "exito"}`;
    reemplazar(el("sin-guardar"), fallo && crear("p", { class: "aviso error" }, fallo));
  }

  #pintarPrueba() {
    el("cargando").hidden = Boolean(this.#estado);
    el("sin-conexion").hidden = this.#conectado || Boolean(this.borrador.fallo);
    if (!this.#estado) return;
    const { prueba, nivel: alcanzado } = this.#estado;
    pintarNiveles(this.#nivel, alcanzado, (nivel) => this.#elegir(nivel));
    const acciones = {
      irA: (/** @type {Falta} */ falta) => {
        this.editor.ir(falta);
        this.#pintarArchivos();
      },
      ver: async (/** @type {number} */ numero) => {
        const ruta = `/pruebas/${this.#estado?.prueba?.id_prueba}/batallas/${numero}`;
        verBatalla(numero, await this.llamar(ruta));
      },
    };
    el("probar").dataset.prueba = `${prueba?.id_prueba ?? ""}`;
    el("empezar").setAttribute("aria-disabled", `${enMarcha(prueba)}`);
    el("cancelar").hidden = !enMarcha(prueba);
    reemplazar(el("situacion"), situacion(prueba, this.#nivel));
    reemplazar(el("resultado"), ...(prueba ? resultado(prueba, this.#nivel, acciones) : []));
    this.editor.marcar(prueba?.faltas ?? []);
  }
}

/** @param {string} texto */
function avisoFijo(texto) {
  const aviso = crear("p", { class: "aviso" }, `${texto} `);
  aviso.append(boton("Entendido", () => aviso.remove(), "chico"));
  return aviso;
}

/** @type {Taller | null} */
let taller = null;

function abrirTaller() {
  taller?.cerrar();
  taller = cuenta() && new Taller();
  el("taller").hidden = el("sin-conexion").hidden = true;
  el("cargando").hidden = !taller;
  el("sin-cuenta").hidden = Boolean(taller);
}

/** @type {Record<string, (suyo: Taller) => unknown>} */
const BOTONES = {
  empezar: (suyo) => suyo.probar(),
  cancelar: (suyo) => suyo.cancelar(),
  nuevo: (suyo) => nombrar(suyo.borrador, (nombre) => suyo.abrir(nombre)),
  subir: () => ELEGIDOS.click(),
  descargar: (suyo) => descargar(suyo.borrador),
  versiones: (suyo) => verVersiones(suyo.borrador),
};
for (const [id, accion] of Object.entries(BOTONES)) {
  el(id).addEventListener("click", () => actuar(el(id), () => taller && accion(taller)));
}
el("entrar").addEventListener("click", entrar);

/** @param {FileList | null | undefined} lista */
function subirElegidos(lista) {
  const elegidos = [...(lista ?? [])];
  ELEGIDOS.value = "";
  if (elegidos.length) actuar(el("subir"), () => taller && subir(taller.borrador, elegidos));
}
ELEGIDOS.addEventListener("change", () => subirElegidos(ELEGIDOS.files));
for (const tipo of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(tipo, (evento) => {
    if (!evento.dataTransfer?.types.includes("Files")) return;
    evento.preventDefault();
    subirElegidos(evento.dataTransfer.files);
  });
}

addEventListener("keydown", (evento) => {
  if (!(evento.ctrlKey || evento.metaKey) || document.querySelector("dialog[open]")) return;
  if (evento.key === "Enter") el("empezar").click();
  else if (evento.key === "s") taller?.borrador.guardar().catch(() => {});
  else return;
  evento.preventDefault();
});

addEventListener("beforeunload", (evento) => {
  if (taller?.borrador.fallo) evento.preventDefault();
});

// Signing out ends the token that an unsent edit needs, so the edit goes first.
addEventListener(
  "click",
  (evento) => {
    const control = /** @type {Element} */ (evento.target).closest?.("[data-cuenta] button");
    const borrador = taller?.borrador;
    if (!control || !borrador?.sinGuardar) return;
    evento.stopPropagation();
    actuar(control, async () => {
      if (!borrador.fallo) await borrador.guardar().catch(() => {});
      const detalle =
        "Si sales, se borran de este equipo. Para llevártelos, pulsa antes Descargar.";
      if (!borrador.sinGuardar || (await confirmar("Hay cambios sin guardar", detalle, "Salir"))) {
        await salir();
      }
    });
  },
  { capture: true },
);

montarGuia();
alCambiar(abrirTaller);
abrirTaller();
