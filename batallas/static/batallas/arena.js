// Draws both sides of a battle, and acts out each event.

import { crear } from "../nucleo/dom.js";
import { desenlace, efecto, rotulo } from "./guion.js";
import { Marcador } from "./marcador.js";
import { insignia, tipo } from "./piezas.js";
import { destello } from "./tactica.js";

const SIN_MOVIMIENTO = matchMedia("(prefers-reduced-motion: reduce)");

export class Arena {
  constructor(raiz, cronica) {
    this.raiz = raiz;
    this.cronica = cronica;
    this.rotulo = (nombre) => rotulo(cronica, nombre);
    this.lados = cronica.rotulos_de_jugadores.map((nombre) => new Marcador(nombre, this.rotulo));
    this.luchadores = this.lados.map((lado) => lado.luchador);
    raiz.replaceChildren(...this.lados.map((lado) => lado.raiz), crear("div", { class: "desenlace", hidden: true }));
  }

  pintar(lados) {
    lados.forEach((lado, n) => this.lados[n].pintar(lado));
  }

  pintarDesenlace(visible) {
    const cartel = this.raiz.querySelector(".desenlace");
    cartel.hidden = !visible;
    if (!visible) return;
    const { titulo, detalle } = desenlace(this.cronica);
    const enPie = this.cronica.fin.sobrevivientes.map((pokemon) =>
      crear("li", {}, insignia(pokemon), rotulo(this.cronica, pokemon.especie)),
    );
    cartel.replaceChildren(
      crear("p", { class: "cartel" }, titulo),
      crear("p", {}, detalle),
      enPie.length ? crear("ul", { "aria-label": "Quedan en pie" }, ...enPie) : "",
    );
  }

  /** Stops whatever is being acted out. */
  detener() {
    for (const animacion of this.raiz.getAnimations({ subtree: true })) {
      if (animacion.id === "escena") animacion.cancel();
    }
    for (const efimero of this.raiz.querySelectorAll(".efimero")) efimero.remove();
  }

  /** `reloj.esperar` rejects when the viewer jumps elsewhere, which ends the scene there. */
  async representar({ suceso, lado, lados }, reloj) {
    const animar = (elemento, duracion, cuadros) => {
      if (SIN_MOVIMIENTO.matches) return;
      const duration = duracion / reloj.velocidad;
      elemento.animate(cuadros, { id: "escena", duration, easing: "ease-in-out" });
    };
    const [propio, rival] = [this.luchadores[lado], this.luchadores[1 - lado]];
    const sentido = lado === 0 ? 1 : -1;
    if (suceso.suceso === "ataque") {
      const distancia = rival.getBoundingClientRect().x - propio.getBoundingClientRect().x;
      const proyectil = crear("div", { class: "efimero proyectil" }, tipo(suceso.tipo));
      propio.after(proyectil);
      animar(propio, 450, { translate: ["0", `${-10 * sentido}%`, `${30 * sentido}% -6%`, "0"] });
      animar(proyectil, 450, {
        opacity: [0, 1, 1, 1],
        translate: ["0", "0", `${distancia / 2}px -2rem`, `${distancia}px`],
        scale: [0.3, 0.8, 1.2, 1.4],
      });
      await reloj.esperar(400);
      proyectil.remove();
      this.pintar(lados);
      const golpe = this.#golpe(suceso);
      rival.after(golpe);
      animar(golpe, 250, { scale: [0.3, 1.25, 1] });
      const sacudida = [0, 14, -9, 6, -3, 0].map((parte) => `${parte * sentido}%`);
      animar(rival, 450, { translate: sacudida, filter: ["brightness(2.2)", "none"] });
      await reloj.esperar(1100);
      golpe.remove();
      return;
    }
    this.pintar(lados);
    const aviso = destello(suceso, this.rotulo);
    if (aviso.cifra || aviso.palabra) {
      if (suceso.movimiento) animar(propio, 450, { translate: ["0", "0 -14%", "0"] });
      return this.#destellar(propio, aviso, animar, reloj);
    }
    if (suceso.suceso === "cambio" || suceso.suceso === "entrada") {
      animar(propio, 450, { translate: [`${-120 * sentido}%`, "0"], opacity: [0, 1] });
    }
    if (suceso.suceso === "debilitado") {
      animar(propio, 800, { rotate: ["0deg", `${-30 * sentido}deg`], opacity: [1, 0.6, 0] });
    }
    await reloj.esperar(800);
  }

  #golpe({ dano, efectividad }) {
    const clase = efectividad > 1 ? "fuerte" : efectividad < 1 ? "flojo" : "";
    return crear(
      "div",
      { class: `efimero golpe ${clase}`, "aria-hidden": "true" },
      crear("b", { class: "cartel" }, `−${dano}`),
      clase && crear("small", {}, efecto(efectividad)),
    );
  }

  async #destellar(luchador, { cifra, palabra, clase = "" }, animar, reloj) {
    const rotulado = crear(
      "div",
      { class: `efimero golpe ${clase}`, "aria-hidden": "true" },
      cifra && crear("b", { class: "cartel" }, cifra),
      palabra && crear("small", {}, palabra),
    );
    luchador.after(rotulado);
    animar(rotulado, 250, { scale: [0.3, 1.25, 1] });
    await reloj.esperar(900);
    rotulado.remove();
  }
}
