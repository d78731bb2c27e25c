// The weather of each era. A speck's place depends on the time alone, so nothing is stored.

import { enCalma } from "./pagina.js";

const AMBIENTES = {
  gaviotas: { cada: 14000, vx: 0.014, vy: -0.002, color: "#ffffff", forma: gaviota },
  nieve: { cada: 700, vx: -0.008, vy: 0.02, color: "#ffffff", forma: mota },
  polvo: { cada: 3000, vx: 0.04, vy: 0.002, color: "#ffe2ae", forma: (p, x, y) => p.fillRect(x, y, 3, 1) },
  lluvia: { cada: 800, vx: -0.03, vy: 0.2, color: "#9fb4ff80", forma: (p, x, y) => p.fillRect(x, y, 1, 5) },
  destellos: { cada: 3500, vx: 0.003, vy: -0.008, color: "#fff6c8", forma: mota },
};

function mota(pincel, x, y, numero) {
  const lado = numero % 3 ? 1 : 2;
  pincel.fillRect(x, y, lado, lado);
}

function gaviota(pincel, x, y, numero, ahora) {
  const ala = Math.floor(ahora / 350 + numero) % 2 ? -1 : 0;
  pincel.fillRect(x - 1, y, 3, 1);
  pincel.fillRect(x - 4, y + ala * 2 + 1, 3, 1);
  pincel.fillRect(x + 2, y + ala * 2 + 1, 3, 1);
}

/** A fixed, scattered fraction for each number. */
export const disperso = (numero) => Math.abs(Math.sin(numero * 127.1 + 1) * 43758.5) % 1;
export const ciclo = (valor, largo) => ((valor % largo) + largo) % largo;

export function pintarAmbiente(pincel, nombre, { ancho, alto, ahora }, [ox, oy] = [0, 0]) {
  const ambiente = AMBIENTES[nombre];
  if (!ambiente || enCalma()) return;
  pincel.fillStyle = ambiente.color;
  for (let numero = 0; numero < (ancho * alto) / ambiente.cada; numero++) {
    const tiempo = ahora * (0.6 + disperso(numero + 0.3) * 0.8);
    const x = ciclo(disperso(numero) * ancho + ambiente.vx * tiempo - ox, ancho);
    const y = ciclo(disperso(numero + 0.7) * alto + ambiente.vy * tiempo - oy, alto);
    ambiente.forma(pincel, Math.floor(x), Math.floor(y), numero, ahora);
  }
}
