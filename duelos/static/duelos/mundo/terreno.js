// A stage's map: where one can walk, and how it is drawn. duelos/reglas/mapa.py has the legend.

import { crear } from "../../nucleo/dom.js";
import { disperso } from "../ambiente.js";

export const CASILLA = 16;
export const RUMBOS = { arriba: [0, -1], derecha: [1, 0], abajo: [0, 1], izquierda: [-1, 0] };
const TRANSITABLES = ".,=*@Z";
const SUELOS = ".,=~#";
const CENTRADOS = "Tof";
const ANCHOS = "ABCV";

export class Terreno {
  constructor(filas, epoca) {
    this.filas = filas;
    this.epoca = epoca;
    this.ancho = filas[0].length * CASILLA;
    this.alto = filas.length * CASILLA;
    this.casillas = filas.flatMap((fila, y) => [...fila].map((signo, x) => ({ signo, x, y })));
    this.capas = ["agua", "agua_2"].map((agua) => this.#pintarSuelo(agua));
    this.objetos = this.con(CENTRADOS + ANCHOS).map(({ signo, x, y }) => ({
      dibujo: epoca[signo],
      x: x * CASILLA + (CENTRADOS.includes(signo) ? CASILLA : epoca[signo].width) / 2,
      y: (y + 1) * CASILLA,
    }));
  }

  con(signos) {
    return this.casillas.filter(({ signo }) => signos.includes(signo));
  }

  signo(x, y) {
    return this.filas[y]?.[x];
  }

  transitable(x, y) {
    return TRANSITABLES.includes(this.signo(x, y));
  }

  /** The steps to the reachable tile nearest to the goal. An occupied tile only ends a path. */
  camino([x0, y0], [metaX, metaY], ocupada) {
    const lejania = ({ x, y }) => Math.abs(x - metaX) + Math.abs(y - metaY);
    const cola = [{ x: x0, y: y0, pasos: [] }];
    const vistas = new Set([`${x0},${y0}`]);
    let mejor = cola[0];
    for (const actual of cola) {
      if (lejania(actual) < lejania(mejor)) mejor = actual;
      for (const [rumbo, [dx, dy]] of Object.entries(RUMBOS)) {
        const vecina = { x: actual.x + dx, y: actual.y + dy, pasos: [...actual.pasos, rumbo] };
        const { x, y } = vecina;
        if (vistas.has(`${x},${y}`) || !this.transitable(x, y)) continue;
        vistas.add(`${x},${y}`);
        if (!ocupada(x, y) || lejania(vecina) === 0) cola.push(vecina);
      }
    }
    return mejor.pasos;
  }

  /** What is not ground stands on the same ground as the tile to its left. */
  #suelo(x, y) {
    const signo = this.signo(x, y);
    if (!signo || SUELOS.includes(signo)) return signo;
    const vecino = this.#suelo(x - 1, y) ?? ".";
    if ("Vx".includes(signo)) return vecino === "#" ? "." : vecino;
    if (ANCHOS.includes(signo) || "Tf".includes(signo)) return ".";
    const derecha = this.signo(x + 1, y);
    if (signo === "o") return derecha === "=" || vecino === "=" ? "=" : ".";
    if (signo === "@" && derecha === ",") return ",";
    return ",=".includes(vecino) && (signo !== "*" || derecha === vecino) ? vecino : ".";
  }

  #pintarSuelo(agua) {
    const capa = crear("canvas", { width: this.ancho, height: this.alto });
    const pincel = capa.getContext("2d");
    for (const { signo, x, y } of this.casillas) {
      const suelo = this.#suelo(x, y);
      const vecinos = Object.values(RUMBOS).map(([dx, dy]) => this.#suelo(x + dx, y + dy) ?? suelo);
      const [arriba, , abajo] = vecinos;
      const poner = (nombre, giros = 0) => {
        pincel.setTransform(1, 0, 0, 1, (x + 0.5) * CASILLA, (y + 0.5) * CASILLA);
        pincel.rotate((giros * Math.PI) / 2);
        pincel.drawImage(this.epoca[nombre], -CASILLA / 2, -CASILLA / 2);
      };
      const bordear = (nombre, toca) => vecinos.forEach((v, lado) => toca(v, lado) && poner(nombre, lado));
      if (suelo === "~") {
        poner(agua);
        if (arriba !== "~") poner("orilla");
      } else if (suelo === "#" && abajo !== "#") {
        poner("muro");
      } else if (suelo === "#") {
        poner("muro_alto");
        const esCara = ([dx, dy]) => (this.signo(x + dx, y + dy + 1) ?? "#") !== "#";
        bordear("cresta", (vecino, lado) => vecino !== "#" || esCara(Object.values(RUMBOS)[lado]));
      } else if (suelo === ".") {
        poner(disperso(x * 7 + y * 131) < 0.7 ? "suelo" : "suelo_2");
      } else {
        poner(suelo === "=" ? "pasarela" : "camino");
        if (suelo === ",") bordear("borde", (vecino) => vecino === ".");
      }
      if (signo === "*") poner("adorno");
      if (arriba === "#" && suelo !== "#") {
        pincel.resetTransform();
        pincel.fillStyle = "rgb(27 18 38 / 20%)";
        pincel.fillRect(x * CASILLA, y * CASILLA, CASILLA, 4);
      }
    }
    return capa;
  }
}
