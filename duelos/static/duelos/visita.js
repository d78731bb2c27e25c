// A stage with its drawings loaded, and the notes of this visit to it, which survive a reload.

import { cargarEpoca, cargarFigura } from "./arte.js";
import { recordado, recordar } from "./pagina.js";

export class Visita {
  static async cargar(etapa, personaje) {
    const vestir = async (alguien) => (alguien.hoja = await cargarFigura(alguien.figura));
    const [epoca, heroe] = await Promise.all([
      cargarEpoca(etapa.epoca),
      cargarFigura(personaje.figura),
      ...[...etapa.encuentros, ...etapa.vecinos].map(vestir),
    ]);
    return new Visita(etapa, personaje, epoca, heroe);
  }

  constructor(etapa, personaje, epoca, heroe) {
    Object.assign(this, { etapa, personaje, epoca, heroe });
    this.notas = { vencidos: [], ...recordado(`etapa.${etapa.clave}`) };
    this.rival = etapa.encuentros.find(({ opcional }) => !opcional);
  }

  get enPie() {
    return this.etapa.encuentros.filter(({ opcional }, puesto) => !(opcional && this.notas.vencidos.includes(puesto)));
  }

  anotar(cambios) {
    recordar(`etapa.${this.etapa.clave}`, Object.assign(this.notas, cambios));
  }

  olvidar() {
    recordar(`etapa.${this.etapa.clave}`, null);
  }
}
