// The ending: the eras roll by behind the hero, with a gear for each one.

import { cargarEpoca, ICONOS, ovalo, plantar, SOMBRA } from "./arte.js";
import { ciclo } from "./ambiente.js";
import { escalaDeFondo, pintarFondo } from "./fondo.js";
import { enCalma } from "./pagina.js";

const MS_POR_EPOCA = 2500;

export class Final {
  nombre = "final";
  escala = escalaDeFondo;
  #inicio = performance.now();

  static async cargar(etapas, heroe) {
    return new Final(await Promise.all(etapas.map(({ epoca }) => cargarEpoca(epoca))), heroe);
  }

  constructor(epocas, heroe) {
    Object.assign(this, { epocas, heroe });
  }

  pintar(pincel, cuadro) {
    const { epocas } = this;
    const tiempo = enCalma() ? 0 : (cuadro.ahora - this.#inicio) / MS_POR_EPOCA;
    const [x, suelo] = [cuadro.ancho / 2, Math.round(cuadro.alto * 0.72)];
    for (const paso of [0, 1]) {
      pincel.globalAlpha = paso ? Math.max(0, ciclo(tiempo, 1) * 4 - 3) : 1;
      pintarFondo(pincel, epocas[(Math.floor(tiempo) + paso) % epocas.length].fondo, cuadro, { suelo });
    }
    pincel.globalAlpha = 1;
    ovalo(pincel, x, suelo - 1, 16, 3, SOMBRA);
    plantar(pincel, this.heroe.guardia, x, suelo);
    epocas.forEach((_, puesto) => {
      const giro = tiempo * 2 + (puesto * 2 * Math.PI) / epocas.length;
      plantar(pincel, ICONOS.engranaje, x + 36 * Math.sin(giro), suelo - 24 - 32 * Math.cos(giro));
    });
  }
}
