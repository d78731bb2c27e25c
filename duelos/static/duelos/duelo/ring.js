// The two fighters on the canvas, and whatever effect is playing. `t` runs from 0 to 1 along it.

import { disperso, pintarAmbiente } from "../ambiente.js";
import { ICONOS, ovalo, plantar, silueta, SOMBRA } from "../arte.js";
import { enVivo } from "../camara/camara.js";
import { ALTURA_DEL_SUELO, escalaDeFondo, pintarFondo } from "../fondo.js";
import { enCalma } from "../pagina.js";
import { IMPACTO } from "./animacion.js";

const COLORES = {
  fuego: "#ff8a3c", agua: "#5fbcff", planta: "#7ee06a", tierra: "#d9a866", rayo: "#ffe84a", metal: "#e3e9f5",
};
const CONFETI = Object.values(COLORES);
const ALTURA_DEL_PECHO = 28;

const tramo = (t, desde, hasta) => Math.max(0, Math.min(1, (t - desde) / (hasta - desde)));
const esGolpe = (efecto) => ["ataque", "fuerte"].includes(efecto?.tipo);

export class Ring {
  nombre = "duelo";
  escala = escalaDeFondo;
  efecto = null;

  constructor(epoca, heroe, rival) {
    this.epoca = epoca;
    this.jugador = { hoja: heroe, sentido: 1, escudo: false, caido: false, trofeo: false };
    this.presentar(rival);
  }

  get enReposo() {
    return !this.efecto;
  }

  presentar(hoja) {
    this.enemigo = { hoja, sentido: -1, cargando: false, caido: false };
  }

  pintar(pincel, cuadro) {
    const { ancho, alto, ahora } = cuadro;
    const { efecto } = this;
    const t = efecto ? tramo(ahora - efecto.inicio, 0, efecto.duracion) : 0;
    const suelo = alto - ALTURA_DEL_SUELO;
    const sitio = ({ sentido }) => (ancho >> 1) - sentido * Math.round(Math.min(ancho * 0.26, 50));
    if (!enVivo()) pintarFondo(pincel, this.epoca.fondo, cuadro, { suelo });
    // A veil sets the fighters off from what is behind them, and deepens before a heavy attack.
    pincel.fillStyle = this.enemigo.cargando ? "rgb(70 10 40 / 38%)" : "rgb(40 30 80 / 7%)";
    pincel.fillRect(0, 0, ancho, alto);
    const { ambiente } = this.epoca;
    pintarAmbiente(pincel, ambiente, { ...cuadro, alto: ambiente === "gaviotas" ? alto / 2 : alto });
    for (const lado of ["enemigo", "jugador"]) {
      const papel = !efecto ? null : efecto.quien === lado ? efecto.tipo : esGolpe(efecto) && "blanco";
      pintarLuchador(pincel, this[lado], sitio(this[lado]), suelo, { papel, t, ahora: enCalma() ? 0 : ahora });
    }
    if (esGolpe(efecto)) {
      const desde = sitio(this[efecto.quien]);
      pintarGolpe(pincel, efecto, t, desde + 26 * this[efecto.quien].sentido, ancho - desde, suelo - ALTURA_DEL_PECHO);
    }
    if (efecto?.tipo === "resultado" && efecto.quien === "jugador") pintarConfeti(pincel, cuadro, t);
  }
}

function pintarLuchador(pincel, luchador, x, suelo, { papel, t, ahora }) {
  const { hoja, sentido } = luchador;
  const golpea = papel === "ataque" || papel === "fuerte";
  const herida = papel === "blanco" && t >= IMPACTO ? 1 - tramo(t, IMPACTO, 0.9) : 0;
  const dibujo = golpea && t > 0.18 && t < 0.75 ? hoja.golpe : hoja.guardia;
  let y = suelo + (luchador.caido ? 0 : Math.floor(ahora / 480 + (sentido > 0 ? 0 : 0.5)) % 2);
  if (golpea) x += sentido * (12 * tramo(t, 0.15, 0.25) - 4 * tramo(t, 0, 0.15) - 8 * tramo(t, 0.7, 0.9));
  if (papel === "entrada") x -= sentido * 90 * (1 - t) ** 3;
  if (papel === "anuncio") x += Math.sin(t * 50) * 2;
  x -= sentido * herida * (4 + 2 * Math.sin(t * 70));
  ovalo(pincel, x, suelo - 1, 16, 3, SOMBRA);
  if (papel === "resultado") y -= Math.abs(Math.sin(t * Math.PI * 4)) * 9;
  if (luchador.cargando) {
    const aura = silueta(dibujo, Math.floor(ahora / 400) % 2 ? "#ffc53d" : "#ff4a3c");
    for (const [dx, dy] of [[-2, 0], [2, 0], [0, -2]]) plantar(pincel, aura, x + dx, y + dy, sentido < 0);
    plantar(pincel, ICONOS.alerta, x + sentido * 24, y - 46);
  }
  const apagado = luchador.caido && !herida;
  pincel.globalAlpha = apagado ? 0.45 : 1;
  const aspecto = apagado ? silueta(dibujo, "#1b1226") : herida > 0.7 ? silueta(dibujo, "#ffffff") : dibujo;
  plantar(pincel, aspecto, x, y, sentido < 0);
  pincel.globalAlpha = 1;
  if (luchador.escudo || papel === "defensa") {
    const talla = papel === "defensa" ? tramo(t, 0, IMPACTO) : 1;
    for (const borde of [0, 3]) {
      ovalo(pincel, x, y - 27, 25 * talla - borde, Math.round(33 * talla) - borde, "rgb(143 216 255 / 24%)");
    }
    plantar(pincel, ICONOS.escudo, x + 24 * talla, y - 22);
  }
  if (luchador.trofeo) plantar(pincel, ICONOS.engranaje, x, y - 58);
}

function pintarGolpe(pincel, { tipo, elemento }, t, desde, hasta, y) {
  const fuerza = tipo === "fuerte" ? 2 : 1;
  const vuelo = tramo(t, 0.2, IMPACTO);
  const estallido = tramo(t, IMPACTO, 0.95);
  const punto = (parte) => [desde + (hasta - desde) * parte, y - Math.sin(parte * Math.PI) * 10];
  pincel.fillStyle = COLORES[elemento];
  if (vuelo > 0 && vuelo < 1) {
    for (let estela = 1; estela < 7; estela++) {
      const [px, py] = punto(Math.max(0, vuelo - estela * 0.07));
      pincel.fillRect(Math.round(px), Math.round(py + (disperso(estela) - 0.5) * 10 * fuerza), 3, 3);
    }
    const [px, py] = punto(vuelo).map(Math.round);
    const lado = ICONOS[elemento].width * fuerza;
    pincel.drawImage(ICONOS[elemento], px - (lado >> 1), py - (lado >> 1), lado, lado);
  } else if (estallido > 0 && estallido < 1) {
    for (let chispa = 0; chispa < 16 * fuerza; chispa++) {
      const radio = Math.sqrt(estallido) * (12 + disperso(chispa) * 18 * fuerza);
      const lado = Math.ceil((1 - estallido) * 4);
      const [px, py] = [hasta + Math.cos(chispa * 2.4) * radio, y + Math.sin(chispa * 2.4) * radio];
      pincel.fillRect(Math.round(px), Math.round(py), lado, lado);
    }
  }
}

function pintarConfeti(pincel, { ancho, alto }, t) {
  for (let papel = 0; papel < 90; papel++) {
    const y = alto * (t * (2 + disperso(papel + 0.2)) - disperso(papel + 0.5));
    pincel.fillStyle = CONFETI[papel % CONFETI.length];
    pincel.fillRect(Math.round(disperso(papel) * ancho + Math.sin(t * 12 + papel) * 4), Math.round(y), 2, 3);
  }
}
