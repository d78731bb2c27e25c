// The room that a player is in: picture, actions, inventory and map. The editor's trial uses it too.

import { crear } from "../nucleo/dom.js";
import { crearMapa } from "./mapa.js";
import { boton, contar, icono, rellenar } from "./piezas.js";

const SIN_SALIDA = "Ya no hay forma de salir de este laberinto. Cuando quieras, déjalo y empieza otra vez.";

export class Sala {
  partida = null;
  #motor;
  #ocupada = false;
  #sugerida = null;
  #imagen = crear("img", { alt: "" });
  #nombre = crear("h2");
  #descripcion = crear("p", { class: "parrafos" });
  #acciones = crear("div", { class: "jugadas", role: "group", "aria-label": "Acciones" });
  #cupo = crear("span", { class: "tenue" });
  #objetos = crear("ul", { class: "objetos" });
  #marco = crear("div", { class: "mapa" });
  #pintarMapa = crearMapa(this.#marco, (id) => this.#irA(id));
  #alarma = crear("p", { class: "aviso error", role: "alert", hidden: true }, SIN_SALIDA);

  relato = crear("p", { class: "relato", role: "status" });
  marcador = crear("span", { class: "marcador" });
  botonDePista = boton([icono("pista"), "Pista"], () => this.#pedirPista(), "chico");
  inventario = crear(
    "section",
    { class: "inventario", "aria-label": "Inventario" },
    crear("h3", {}, "Inventario ", this.#cupo),
    this.#objetos,
  );
  elemento = crear(
    "div",
    { class: "sala" },
    crear("div", { class: "vista" }, this.#imagen, this.#marco),
    crear(
      "div",
      { class: "mandos" },
      crear("div", {}, this.#nombre, this.#descripcion),
      this.#alarma,
      this.#acciones,
      this.relato,
      this.inventario,
    ),
  );

  /**
   * `motor` has `jugar({verbo, id})` and `ver()`, which resolve to the game, `pista()`, and
   * `alPintar(partida)`, called after each change.
   */
  constructor(motor) {
    this.#motor = motor;
  }

  pintar(partida) {
    const otraHabitacion = this.partida && this.partida.habitacion_actual !== partida.habitacion_actual;
    this.partida = partida;
    this.#sugerida = null;
    const aqui = this.#habitacion(partida.habitacion_actual);
    if (this.#imagen.getAttribute("src") !== aqui.imagen) {
      const nueva = crear("img", { src: aqui.imagen, alt: "" });
      this.#imagen.replaceWith(nueva);
      this.#imagen = nueva;
    }
    this.#nombre.textContent = /^\d+$/.test(aqui.nombre) ? `Habitación ${aqui.nombre}` : aqui.nombre;
    this.#descripcion.textContent = partida.descripcion;
    this.#alarma.hidden = partida.ganable !== false;
    this.botonDePista.disabled = partida.estado !== "en_curso";
    rellenar(
      this.marcador,
      crear("strong", {}, contar(partida.pasos, "paso")),
      partida.par && crear("span", { title: "Los pasos de la solución más corta" }, ` · par ${partida.par}`),
    );
    this.contar(partida.mensaje ?? "", partida.resultado);
    this.#pintarOpciones();
    this.#trazar();
    this.#motor.alPintar(partida);
    if (otraHabitacion && this.#imagen.getBoundingClientRect().top < 0) {
      (this.elemento.closest("dialog") ?? window).scrollTo({ top: 0, behavior: "instant" });
    }
  }

  contar(mensaje, clase = "") {
    this.relato.textContent = mensaje;
    this.relato.className = `relato ${clase}`;
  }

  /** Runs one request at a time, and shows its refusal. */
  async intentar(tarea) {
    if (this.#ocupada) return;
    this.#ocupada = this.elemento.ariaBusy = true;
    try {
      await tarea();
    } catch (error) {
      await this.fallar(error);
    } finally {
      this.#ocupada = this.elemento.ariaBusy = false;
    }
  }

  async fallar(error) {
    if (!error.mensaje) throw error;
    // The game may have moved on in the console or in another tab.
    if ([404, 409].includes(error.estado)) await this.#motor.ver().then((real) => this.pintar(real), () => {});
    this.contar(error.mensaje, "fallo");
  }

  #habitacion(id) {
    return this.partida.habitaciones.find((habitacion) => habitacion.id === id);
  }

  #jugar(verbo, id) {
    this.intentar(async () => this.pintar(await this.#motor.jugar({ verbo, id })));
  }

  #irA(id) {
    const { acciones } = this.#habitacion(this.partida.habitacion_actual);
    const puerta = acciones.find(({ nombre }) => nombre === `Ir a ${this.#habitacion(id).nombre}`);
    if (puerta && this.partida.estado === "en_curso") this.#jugar("hacer", puerta.id);
  }

  #pedirPista() {
    this.intentar(async () => {
      this.contar("El gato olfatea el camino…", "pista");
      const { mensaje, accion, tirar, ganable } = await this.#motor.pista();
      this.#sugerida = accion ? `hacer ${accion.id}` : tirar && `tirar ${tirar.id}`;
      if (ganable === false) this.#alarma.hidden = false;
      this.contar(mensaje, "pista");
      this.#pintarOpciones();
    });
  }

  #boton(verbo, id, contenido, clase, atributos) {
    const foco = `${verbo} ${id}`;
    return boton(contenido, () => this.#jugar(verbo, id), `${clase} ${foco === this.#sugerida ? "sugerida" : ""}`, {
      "data-foco": foco,
      disabled: this.partida.estado !== "en_curso",
      ...atributos,
    });
  }

  #pintarOpciones() {
    const { habitacion_actual, inventario, capacidad } = this.partida;
    const { acciones } = this.#habitacion(habitacion_actual);
    const alAlcance = ({ tipo, nombre }) =>
      tipo !== "usar" || inventario.some((objeto) => [nombre, nombre.replace(/ \(\d+\)$/, "")].includes(`Usar ${objeto.nombre}`));
    rellenar(
      this.#acciones,
      acciones.map((accion) => {
        const clase = accion.tipo === "salir" ? "primario" : alAlcance(accion) ? "" : "discreto sin-objeto";
        const title = alAlcance(accion) ? null : "Aún no lo llevas";
        return this.#boton("hacer", accion.id, [icono(accion.tipo), accion.nombre], clase, { title });
      }),
      !acciones.length && crear("p", { class: "tenue" }, "Aquí no queda nada que hacer."),
    );
    this.#cupo.textContent = `${inventario.length}/${capacidad}`;
    rellenar(
      this.#objetos,
      inventario.map(({ id, nombre, descripcion }) =>
        crear(
          "li",
          {},
          crear("div", {}, crear("strong", {}, nombre), descripcion && crear("small", {}, descripcion)),
          this.#boton("usar", id, "Usar", "chico", { "aria-label": `Usar aquí: ${nombre}` }),
          this.#boton("tirar", id, "Tirar", "chico discreto", { "aria-label": `Tirar ${nombre}` }),
        ),
      ),
      !inventario.length && crear("li", { class: "tenue" }, "Todavía no llevas nada."),
    );
  }

  #trazar() {
    const { mapa, habitaciones, habitacion_actual } = this.partida;
    const visitadas = new Map(mapa.map(({ id, puertas }) => [id, puertas]));
    const puertas = mapa.flatMap(({ id, puertas }) =>
      puertas.map((hasta) => ({ desde: id, hasta, sinExplorar: !visitadas.has(hasta) })),
    );
    const salas = habitaciones
      .filter(({ id }) => visitadas.has(id) || puertas.some(({ hasta }) => hasta === id))
      .sort((una, otra) => otra.inicial - una.inicial)
      .map(({ id, nombre, inicial, final }) => {
        const rasgos = {
          inicial,
          final,
          actual: id === habitacion_actual,
          elegible: visitadas.get(habitacion_actual).includes(id),
          "sin-visitar": !visitadas.has(id),
        };
        const clases = Object.keys(rasgos).filter((rasgo) => rasgos[rasgo]);
        return { id, nombre, clases, nota: rasgos.actual ? "estás aquí" : visitadas.has(id) ? "" : "sin visitar" };
      });
    this.#pintarMapa(salas, puertas);
  }
}
