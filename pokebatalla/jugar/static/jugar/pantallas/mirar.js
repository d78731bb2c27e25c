// The battles in progress, and one of them, live or as a replay, without leaving the game.

import { hojasDeEquipos } from "../../batallas/equipos.js";
import { jugador, rotulo } from "../../batallas/nombres.js";
import { verBatalla } from "../../batallas/visor.js";
import { enlace, icono, reemplazar, vacio } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { A_MENUDO, pantalla } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { orden } from "../servidor.js";

const MAXIMO_A_LA_VISTA = 60;

pantalla("en-vivo", {
  titulo: "En vivo",
  volver: "",
  cada: A_MENUDO,
  async pintar() {
    const { batallas } = await orden("batallas");
    if (!batallas.length)
      return [
        vacio("La arena está libre", "Ahora nadie combate.", enlace("Jugar", "", "boton primario")),
      ];
    const filas = batallas
      .slice(-MAXIMO_A_LA_VISTA)
      .map(({ id_batalla, jugadores, turno, variante }) =>
        crear(
          "li",
          {},
          crear(
            "div",
            {},
            crear("b", {}, jugadores.map(jugador).join(" contra ")),
            crear("small", {}, `${rotulo(variante)} · turno ${turno}`),
          ),
          enlace("Mirar", `mirar/${id_batalla}`, "boton chico primario"),
        ),
      );
    return [crear("ul", { class: "filas" }, ...filas)];
  },
});

pantalla("mirar", {
  titulo: "Mirar",
  volver: "",
  pintar({ argumento: id, senal, ...ruta }) {
    ruta.alCambiar(() => {});
    const [visor, equipos] = [
      crear("section", { "aria-label": "Arena" }),
      crear("div", { class: "rejilla" }),
    ];
    const contador = crear("b");
    const anulada = crear(
      "p",
      { class: "aviso", hidden: true },
      "Un docente anuló esta batalla: su resultado no cuenta.",
    );
    /** @type {any} */
    let reproductor = null;
    /** @type {(nombre: string, dibujo: string, onclick: () => void) => HTMLElement} */
    const mando = (nombre, dibujo, onclick) =>
      crear("button", { class: "boton redondo", "aria-label": nombre, onclick }, icono(dibujo));
    const alternar = crear("button", {
      class: "boton primario",
      onclick: () => reproductor.alternar(),
    });
    const mandos = crear(
      "div",
      { class: "fila mandos-del-visor", hidden: true },
      mando("Turno anterior", "volver", () => reproductor.ir(reproductor.posicion - 1)),
      alternar,
      mando("Turno siguiente", "seguir", () => reproductor.avanzar()),
      contador,
      crear(
        "a",
        {
          class: "boton redondo discreto",
          "aria-label": "Abrir su página, para compartirla",
          href: `/batallas/${encodeURIComponent(id)}/`,
          target: "_blank",
        },
        icono("fuera"),
      ),
    );
    const alCambiar = (/** @type {any} */ suyo) => {
      reproductor = suyo;
      const { posicion, ultimo, enMarcha, enDirecto, terminada, actuando, cronica } = suyo;
      mandos.hidden = false;
      anulada.hidden = !cronica.anulada;
      alternar.textContent = enMarcha ? "Pausar" : terminada ? "Repetir" : "Reproducir";
      contador.textContent = enDirecto ? "En vivo" : `${posicion} de ${ultimo}`;
      reemplazar(equipos, ...hojasDeEquipos(cronica, actuando ? posicion - 1 : posicion));
    };
    verBatalla(visor, id, { nodos: PAGINA.nodos, senal, alCambiar }).then(
      (suyo) => suyo?.terminada && suyo.alternar(),
    );
    return [anulada, visor, mandos, equipos];
  },
});
