// Draws both sides of a battle, and acts out each event.

import { crear } from "../nucleo/dom.js";
import { desenlace, efecto, rotulo } from "./guion.js";
import { insignia, tipo } from "./piezas.js";

const SIN_MOVIMIENTO = matchMedia("(prefers-reduced-motion: reduce)");

export class Arena {
  constructor(raiz, cronica) {
    this.raiz = raiz;
    this.cronica = cronica;
    this.lados = [...raiz.querySelectorAll(".lado")];
    this.luchadores = [...raiz.querySelectorAll(".luchador")];
  }

  pintar(lados) {
    lados.forEach((lado, n) => this.#pintarLado(n, lado));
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
    if (suceso.suceso === "cambio") {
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

  #pintarLado(n, { activo, restantes }) {
    const lado = this.lados[n];
    const parte = (selector) => lado.querySelector(selector);
    const firma = `${activo.especie} ${activo.tipos}`;
    if (lado.dataset.firma !== firma) {
      Object.assign(lado.dataset, { firma, tipo: activo.tipos[0] ?? "normal" });
      this.luchadores[n].replaceChildren(insignia(activo));
      parte("[data-especie]").textContent = rotulo(this.cronica, activo.especie);
      parte(".tipos").replaceChildren(...activo.tipos.map((t) => tipo(t, rotulo(this.cronica, t))));
      // New bars, so that they do not slide from the last Pokémon's health.
      parte(".salud").replaceChildren(crear("i"), crear("i"));
    }
    parte("[data-nivel]").textContent = activo.nivel ? `Nv. ${activo.nivel}` : "";
    const { salud_actual: salud, salud_maxima: maxima } = activo;
    const fraccion = salud / maxima;
    lado.dataset.estado = salud === 0 ? "caido" : fraccion > 0.5 ? "" : fraccion > 0.2 ? "herido" : "grave";
    parte("[data-salud]").textContent = `${salud}/${maxima}`;
    const barra = parte(".salud");
    barra.style.setProperty("--salud", `${100 * fraccion}%`);
    barra.setAttribute("aria-valuenow", salud);
    barra.setAttribute("aria-valuemax", maxima);
    barra.setAttribute("aria-valuetext", `${salud} de ${maxima}`);
    const total = this.cronica.turnos[0].lados[n].restantes;
    const fichas = Array.from({ length: total }, (_, i) => crear("i", { class: i < restantes && "en-pie" }));
    parte(".equipo").replaceChildren(...fichas);
    parte(".equipo").setAttribute("aria-label", `${restantes} de ${total} en pie`);
  }
}
