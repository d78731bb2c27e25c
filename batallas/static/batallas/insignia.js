// `<insignia-de-especie especie="onix" tipos="roca tierra">`: a species' badge.
//
// The types give the colours and the emblems. The name picks the outline, the crest and the
// pattern, so a species that an admin adds has a badge of its own too.

const TINTA = "#14112b";
const CREMA = "#fff7e6";

function polar(puntos, radio, giro = 0) {
  const vertices = Array.from({ length: puntos }, (_, n) => {
    const angulo = (2 * Math.PI * (n + giro)) / puntos;
    const [x, y] = [Math.sin(angulo), -Math.cos(angulo)].map((c) => (c * radio(n)).toFixed(1));
    return `${x} ${y}`;
  });
  return `M${vertices.join("L")}z`;
}

const CONTORNOS = [
  "M0-44a44 44 0 1 0 .01 0z",
  "M0-44Q20-36 40-37V4Q40 34 0 50-40 34-40 4V-37Q-20-36 0-44z",
  "M-18-41H18Q41-41 41-18V18Q41 41 18 41H-18Q-41 41-41 18V-18Q-41-41-18-41z",
  "M0-42C30-42 46-24 44 0S20 42 0 50C-20 42-42 24-44 0S-30-42 0-42z",
  polar(6, () => 48),
  polar(8, () => 46, 0.5),
  polar(28, (n) => (n % 2 ? 42 : 48)),
  polar(96, (n) => 40 + 6 * Math.abs(Math.sin((n * Math.PI) / 12))),
];

// The right half of what stands out behind the outline.
const ALA = "M30-26 61-42Q62-24 50-18L60-16Q58-2 48 0L55 5Q48 18 30 16z";
const CRESTAS = [
  "M10-34 44-58 41-14z",
  "M20-30Q44-36 42-60 64-36 36-12z",
  "M36-52a17 17 0 1 0 .01 0z",
  "M-1-59 11-46 27-56 28-30H-1z",
  "M30-30 58-30 46-12 61 0 46 12 58 30 30 30z",
  "M8-36Q14-62 36-60 42-44 28-28z",
  "M14 34 32 59 37 46 52 48 34 20z",
];

const repetir = (veces, trazo) => Array.from({ length: veces }, (_, n) => trazo(n)).join("");
const TRAMAS = [
  repetir(10, (n) => `<path d="M0 0-9-60H9z" transform="rotate(${n * 36})"/>`),
  repetir(7, (n) => `<path d="M${n * 18 - 58}-60h9v120h-9z" transform="rotate(40)"/>`),
  repetir(7, (n) => `<path d="M-50 ${n * 18 - 70}l50 26 50-26v9L0 ${n * 18 - 35}l-50-26z"/>`),
  repetir(64, (n) => `<circle cx="${(n % 8) * 13 + (n & 8 ? 0 : 6) - 48}" cy="${(n >> 3) * 12 - 42}" r="3"/>`),
  repetir(3, (n) => `<circle r="${14 + n * 11}"/>`),
  '<path d="M0 0h60v-60H0zH-60v60H0z"/>',
];

/** FNV-1a, from a start that leaves no two shipped species alike. */
function huella(texto) {
  let valor = 4471;
  for (const letra of texto) valor = Math.imul(valor ^ letra.codePointAt(0), 0x01000193);
  return (valor ^ (valor >>> 15)) >>> 0;
}

function rasgos(especie) {
  let resto = huella(especie);
  return [CONTORNOS, CRESTAS, TRAMAS].map((opciones) => {
    const elegida = opciones[resto % opciones.length];
    resto = Math.floor(resto / opciones.length);
    return elegida;
  });
}

function emblema(tipo, x, y, lado, color) {
  const caja = `x="${x - lado / 2}" y="${y - lado / 2}" width="${lado}" height="${lado}"`;
  return `<use href="#tipo-${tipo}" ${caja} fill="${color}" color="${color}"/>`;
}

let dibujadas = 0;

// Only constants, numbers and type names of plain letters go into this markup.
function dibujar(especie, tipos) {
  const [uno = "normal", otro] = tipos.filter((tipo) => /^[a-z]+$/.test(tipo));
  const [contorno, cresta, trama] = rasgos(especie);
  const recorte = `insignia-${dibujadas++}`;
  const pintura = (tipo) => `data-tipo="${tipo}" style="fill: var(--tipo)"`;
  const mitad = tipos.includes("volador") ? ALA : cresta;
  const crestas = `<path d="${mitad}"/><path d="${mitad}" transform="scale(-1 1)"/>`;
  const segundo = `<circle cx="33" cy="34" r="17" ${pintura(otro)} stroke="${TINTA}" stroke-width="3"/>`;
  return `<svg viewBox="-64 -64 128 128" stroke-linejoin="round">
    <clipPath id="${recorte}"><path d="${contorno}" transform="scale(.85)"/></clipPath>
    <g stroke="${TINTA}" stroke-width="6">${crestas}</g>
    <g ${pintura(otro ?? uno)}>${crestas}</g>
    <path d="${contorno}" fill="${CREMA}" stroke="${TINTA}" stroke-width="3.5"/>
    <g clip-path="url(#${recorte})">
      <circle r="60" ${pintura(uno)}/>
      ${otro ? `<path d="M60-34V60H-34z" ${pintura(otro)}/>` : ""}
      <g fill="#fff" opacity=".17">${trama}</g>
      <path d="M-60 0A62 50 0 0 0 60-22V60H-60z" fill="${TINTA}" opacity=".14"/>
    </g>
    <path d="${contorno}" transform="scale(.85)" fill="none" stroke="${TINTA}" stroke-width="2"/>
    ${emblema(uno, 1.5, 3, 50, TINTA)}${emblema(uno, 0, 0, 50, CREMA)}
    ${otro ? segundo + emblema(otro, 33, 34, 22, CREMA) : ""}
  </svg>`;
}

class Insignia extends HTMLElement {
  connectedCallback() {
    // The name is always written beside it.
    this.setAttribute("aria-hidden", "true");
    this.innerHTML = dibujar(this.getAttribute("especie"), this.getAttribute("tipos").split(" "));
  }
}

customElements.define("insignia-de-especie", Insignia);
