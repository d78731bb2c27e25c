// Draws rooms and doors. The editor shows them all, and a player those that they have found.

import { disponer, renglones } from "./disposicion.js";
import { rellenar, svg } from "./piezas.js";

const MARGEN = 20;
const ESCALA_MINIMA = 0.62; // Any smaller is unreadable, so a big map scrolls instead.
const ESCALA_MAXIMA = 1.15;

/**
 * Returns `pintar(salas, puertas)`. A room is `{id, nombre, clases, nota}`, the first being the
 * start, and a door is `{desde, hasta, llaves}`. The room with the class `actual` is kept in view.
 */
export function crearMapa(marco, alElegir) {
  let ultimo = [[], []];
  const repintar = () => dibujar(marco, ...ultimo, alElegir);
  new ResizeObserver(() => requestAnimationFrame(repintar)).observe(marco, { box: "border-box" });
  return (salas, puertas) => {
    if (JSON.stringify([salas, puertas]) === JSON.stringify(ultimo)) return;
    ultimo = [salas, puertas];
    repintar();
  };
}

function dibujar(marco, salas, puertas, alElegir) {
  if (!salas.length || !marco.clientWidth) return marco.replaceChildren();
  const sitios = disponer(salas.map(({ id }) => id), puertas);
  const textos = salas.map(({ nombre }) => renglones(nombre));
  const caja = {
    ancho: Math.max(44, 16 + 7.2 * Math.max(...textos.flat().map((texto) => texto.length))),
    alto: textos.some((texto) => texto.length > 1) ? 38 : 30,
  };
  const [plan] = [true, false]
    .map((tumbado) => encajar(sitios, caja, tumbado, marco))
    .sort((uno, otro) => otro.escala - uno.escala);
  const escala = Math.min(ESCALA_MAXIMA, Math.max(ESCALA_MINIMA, plan.escala));
  const lienzo = svg("svg", {
    viewBox: `0 0 ${plan.ancho} ${plan.alto}`,
    width: Math.floor(plan.ancho * escala),
    height: Math.floor(plan.alto * escala),
    role: "group",
    "aria-label": "Mapa",
  });
  const trazos = pasillos(puertas).map((pasillo) => dibujarPasillo(pasillo, sitios, plan, caja));
  lienzo.append(
    ...trazos.map(([linea]) => linea),
    ...salas.map((sala, n) => dibujarSala(sala, textos[n], plan.centro(sala.id), caja, alElegir)),
    ...trazos.flatMap(([, ...candados]) => candados),
  );
  rellenar(marco, lienzo);
  const actual = salas.find(({ clases }) => clases.includes("actual"));
  if (actual) {
    const { x, y } = plan.centro(actual.id);
    marco.scrollTo(x * escala - marco.clientWidth / 2, y * escala - marco.clientHeight / 2);
  }
}

function encajar(sitios, caja, tumbado, marco) {
  const paso = { x: caja.ancho + (tumbado ? 50 : 18), y: caja.alto + (tumbado ? 20 : 40) };
  const centro = (id) => {
    const { nivel, puesto } = sitios.get(id);
    return {
      x: MARGEN + caja.ancho / 2 + paso.x * (tumbado ? nivel : puesto),
      y: MARGEN + caja.alto / 2 + paso.y * (tumbado ? puesto : nivel),
    };
  };
  const centros = [...sitios.keys()].map(centro);
  const ancho = Math.max(...centros.map(({ x }) => x)) + caja.ancho / 2 + MARGEN;
  const alto = Math.max(...centros.map(({ y }) => y)) + caja.alto / 2 + MARGEN;
  const escala = Math.min((marco.offsetWidth - 6) / ancho, (marco.offsetHeight - 6) / alto);
  return { centro, ancho, alto, escala };
}

/** All the doors between two rooms, as one line. */
function pasillos(puertas) {
  const porPareja = new Map();
  for (const puerta of puertas) {
    const pareja = [puerta.desde, puerta.hasta].sort().join();
    porPareja.set(pareja, [...(porPareja.get(pareja) ?? []), puerta]);
  }
  return [...porPareja.values()];
}

function dibujarPasillo(puertas, sitios, plan, caja) {
  const { desde, hasta } = puertas[0];
  const [a, b] = [plan.centro(desde), plan.centro(hasta)];
  const ida = puertas.filter((puerta) => puerta.desde === desde);
  const vuelta = puertas.filter((puerta) => puerta.desde !== desde);
  const cerradas = [ida, vuelta].filter((lado) => lado.length && lado.every(({ llaves }) => llaves?.length));
  const grupo = svg("g", { class: cerradas.length ? "pasillo cerrado" : "pasillo" });
  if (desde === hasta) {
    grupo.append(svg("circle", { cx: a.x + caja.ancho / 2, cy: a.y - caja.alto / 2, r: 9 }));
    return [grupo];
  }
  // A door outside the tree bends, so as not to pass behind the rooms in between.
  const esRama = sitios.get(desde).hijas.includes(hasta) || sitios.get(hasta).hijas.includes(desde);
  const largo = Math.hypot(b.x - a.x, b.y - a.y);
  const comba = esRama || largo < caja.ancho + 20 ? 0 : Math.min(largo / 2.5, 70) / largo;
  const c = { x: (a.x + b.x) / 2 - (b.y - a.y) * comba, y: (a.y + b.y) / 2 + (b.x - a.x) * comba };
  const en = (t) => {
    const mezclar = (eje) => (1 - t) ** 2 * a[eje] + 2 * t * (1 - t) * c[eje] + t ** 2 * b[eje];
    return { x: mezclar("x"), y: mezclar("y") };
  };
  grupo.append(svg("path", { d: `M${a.x} ${a.y}Q${c.x} ${c.y} ${b.x} ${b.y}` }));
  if (!vuelta.length && !ida[0].sinExplorar) {
    let t = 1;
    const dentro = ({ x, y }) => Math.abs(x - b.x) < caja.ancho / 2 + 1 && Math.abs(y - b.y) < caja.alto / 2 + 1;
    while (t > 0.5 && dentro(en(t))) t -= 0.005;
    const [punta, antes] = [en(t), en(t - 0.02)];
    const giro = (Math.atan2(punta.y - antes.y, punta.x - antes.x) * 180) / Math.PI;
    const transform = `translate(${punta.x} ${punta.y}) rotate(${giro})`;
    grupo.append(svg("path", { class: "flecha", d: "M0 0-9 5v-10z", transform }));
  }
  return cerradas.length ? [grupo, candado(en(0.5), cerradas.flat())] : [grupo];
}

function candado({ x, y }, puertas) {
  const llaves = puertas.map((puerta) => puerta.llaves.join(" + ")).join(", ");
  return svg(
    "g",
    { class: "candado", transform: `translate(${x} ${y})` },
    svg("title", {}, `Se abre con ${llaves}`),
    svg("circle", { r: 9.5 }),
    svg("path", { d: "M-3-1v-2a3 3 0 0 1 6 0v2" }),
    svg("rect", { x: -4.5, y: -1.5, width: 9, height: 7, rx: 1.5 }),
  );
}

function dibujarSala({ id, nombre, clases, nota }, texto, { x, y }, { ancho, alto }, alElegir) {
  const marca = ["inicial", "final"].filter((clase) => clases.includes(clase)).join(" y ");
  const grupo = svg(
    "g",
    { class: ["habitacion", ...clases].join(" "), transform: `translate(${x} ${y})` },
    svg("title", {}, nota ? `${nombre}: ${nota}` : nombre),
    svg("rect", { x: -ancho / 2, y: -alto / 2, width: ancho, height: alto, rx: 8 }),
    ...texto.map((renglon, n) => svg("text", { y: 4.5 + 14 * (n - (texto.length - 1) / 2) }, renglon)),
    marca && svg("text", { class: "rotulo", y: marca === "final" ? alto / 2 + 12 : -alto / 2 - 4 }, marca),
  );
  // Only a shortcut for the mouse: the lists beside a map do the same from the keyboard.
  grupo.addEventListener("click", (evento) => alElegir(id, evento));
  return grupo;
}
