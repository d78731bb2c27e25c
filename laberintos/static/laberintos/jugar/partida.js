// A game's two screens: the room, and the inventory alone.

import { crear } from "../../nucleo/dom.js";
import { api, refrescar } from "../../nucleo/sesion.js";
import { boton, confirmar, contar, dialogo, pie, rellenar } from "../piezas.js";
import { Sala } from "../sala.js";
import { enlace, jugar, volver } from "./navegacion.js";

async function abrir(id, señal, alPintar) {
  const ver = () => api(`partidas/${id}`);
  const sala = new Sala({
    ver,
    alPintar: (partida) => señal.aborted || alPintar(partida),
    pista: () => api(`partidas/${id}/pista`),
    jugar({ verbo, id: cual }) {
      const ruta = verbo === "hacer" ? `acciones/${cual}` : `inventario/${cual}/${verbo}`;
      return api(`partidas/${id}/${ruta}`, { metodo: "POST" });
    },
  });
  sala.pintar(await ver());
  // The player may have gone on in the console meanwhile.
  const ponerAlDia = async () => {
    const real = await ver().catch(() => sala.partida);
    const avanzo = real.pasos > sala.partida.pasos || (real.pasos === sala.partida.pasos && real.estado !== sala.partida.estado);
    if (avanzo) sala.pintar(real);
  };
  addEventListener("focus", ponerAlDia, { signal: señal });
  return sala;
}

function salidas({ id_laberinto }) {
  return [
    id_laberinto && boton("Jugar otra vez", () => jugar(id_laberinto)),
    crear("a", { href: "#/", class: "boton primario", autofocus: true }, "Volver al inicio"),
  ];
}

function celebrar(partida) {
  const { laberinto, pasos, par, premio } = partida;
  const estrellas = !par || pasos <= par ? 3 : pasos <= par * 1.5 ? 2 : 1;
  const balance = pasos <= par ? "¡Nadie puede hacerlo en menos!" : `El par es ${par}: te ${pasos - par === 1 ? "sobró 1" : `sobraron ${pasos - par}`}.`;
  dialogo(
    "¡Escapaste!",
    () => [
      crear("img", { src: partida.habitaciones.find(({ final }) => final).imagen, alt: "" }),
      par && crear("p", { class: "estrellas", role: "img", "aria-label": `${estrellas} de 3 estrellas` }, "★".repeat(estrellas), crear("span", {}, "★".repeat(3 - estrellas))),
      crear("p", {}, `Saliste de «${laberinto}» en ${contar(pasos, "paso")}. ${par ? balance : ""}`),
      premio > 0 && crear("p", {}, crear("span", { class: "monedas" }, `+${premio} monedas`), " por tu primera huida"),
      pie(...salidas(partida)),
    ],
    "victoria",
  );
}

export async function partida(id, señal) {
  const cierre = crear("div", { class: "cierre fila", hidden: true });
  const mochila = enlace("", `#/partida/${id}/inventario`, "chico solo-telefono");
  const rendirse = boton("Abandonar", abandonar, "chico discreto");
  const sala = await abrir(id, señal, (partida) => {
    const { estado, inventario, resultado } = partida;
    mochila.textContent = `Inventario (${inventario.length})`;
    cierre.hidden = estado === "en_curso";
    rendirse.disabled = !cierre.hidden;
    const desenlace = estado === "ganada" ? "Superaste este laberinto." : "Abandonaste esta partida.";
    rellenar(cierre, crear("strong", {}, desenlace), salidas(partida));
    if (estado === "ganada") refrescar();
    if (resultado === "ganado") celebrar(partida);
  });

  async function abandonar() {
    const explicacion = "Perderás lo que llevas y quedará en tu historial como abandonado. Si solo quieres descansar, no hace falta: la partida se guarda sola.";
    if (!(await confirmar("¿Abandonar el laberinto?", explicacion, "Sí, abandonar", "Seguir jugando"))) return;
    try {
      await api(`partidas/${id}/abandonar`, { metodo: "POST" });
      if (!señal.aborted) location.hash = "#/";
    } catch (error) {
      await sala.fallar(error);
    }
  }

  sala.inventario.classList.add("sin-telefono");
  const titulo = crear("h1", {}, sala.partida.laberinto);
  const herramientas = crear("div", { class: "fila a-lo-ancho" }, mochila, sala.botonDePista, rendirse);
  return [crear("header", { class: "encabezado" }, volver(), titulo, sala.marcador, herramientas), cierre, sala.elemento];
}

export async function inventario(id, señal) {
  const sala = await abrir(id, señal, () => {});
  const { laberinto, id_laberinto, habitaciones, habitacion_actual } = sala.partida;
  const aqui = habitaciones.find((habitacion) => habitacion.id === habitacion_actual);
  const atras = id_laberinto ? volver(`#/laberinto/${id_laberinto}`, "los detalles") : volver();
  return [
    crear(
      "div",
      { class: "estrecho" },
      crear("header", { class: "encabezado" }, atras, crear("h1", {}, laberinto)),
      crear(
        "div",
        { class: "pila" },
        crear(
          "div",
          { class: "fila paradero" },
          crear("img", { src: aqui.imagen, alt: "" }),
          crear("p", {}, crear("small", { class: "tenue" }, "Estás en"), crear("strong", {}, aqui.nombre)),
        ),
        sala.inventario,
        sala.relato,
        enlace("Volver a la habitación", `#/partida/${id}`, "primario"),
      ),
    ),
  ];
}
