// The shop, and the packs that are still closed.

import { contar, rotulo } from "../../batallas/nombres.js";
import { boton, ignorarToques, vacio } from "../../nucleo/controles.js";
import { crear } from "../../nucleo/dom.js";
import { estrellas } from "../cartas.js";
import { juego } from "../estado.js";
import { pantalla, repintar } from "../navegacion.js";
import { orden } from "../servidor.js";
import { abrirSobre, dibujoDeSobre } from "./sobre.js";

/** @param {import("mensajes").SobreEnVenta} sobre */
function enVenta({ tipo, precio, minimo, maximo, probabilidades }) {
  const falta = precio - juego.monedas;
  const comprar = async () => {
    const { id_sobre } = await orden("comprar_sobre", [tipo], { precio }).catch((fallo) => {
      repintar();
      throw fallo;
    });
    await abrirSobre(id_sobre);
  };
  const suertes = Object.entries(probabilidades).map(([rareza, parte]) =>
    crear(
      "li",
      {},
      crear("span", { "aria-hidden": "true" }, estrellas(rareza), " "),
      rotulo(rareza),
      crear("b", {}, `${parte} %`),
    ),
  );
  return crear(
    "li",
    { class: "tarjeta producto" },
    dibujoDeSobre(tipo),
    crear(
      "div",
      {},
      crear("h2", {}, `Sobre ${rotulo(tipo)}`),
      crear(
        "p",
        { class: "tenue" },
        minimo === maximo ? `${minimo} Pokémon` : `De ${minimo} a ${maximo} Pokémon`,
      ),
      crear("ul", { class: "suertes" }, ...suertes),
    ),
    boton(["Comprar y abrir", crear("span", { class: "monedas" }, precio)], comprar, "primario", {
      "aria-disabled": falta > 0 && "true",
      "aria-label": `Comprar y abrir un sobre ${rotulo(tipo).toLowerCase()}, por ${contar(precio, "moneda")}`,
      "data-clave": tipo,
    }),
    falta > 0 &&
      crear(
        "p",
        { class: "tenue falta" },
        `Necesitas ${contar(falta, "moneda")} más. Cada batalla paga.`,
      ),
  );
}

/** @param {{id: number, tipo: string}[]} pendientes */
function sinAbrir(pendientes) {
  const tipos = [...new Set(pendientes.map(({ tipo }) => tipo))];
  return tipos.map((tipo) => {
    const suyos = pendientes.filter((sobre) => sobre.tipo === tipo);
    return crear(
      "div",
      { class: "tira urgente" },
      crear("p", {}, `${rotulo(tipo)}: ${contar(suyos.length, "sobre")} sin abrir`),
      boton("Abrir", () => abrirSobre(suyos[0].id), "chico primario", {
        "data-clave": suyos[0].id,
      }),
    );
  });
}

pantalla("tienda", {
  titulo: "Tienda",
  pestana: "tienda",
  async pintar() {
    const [{ sobres }, perfil] = await Promise.all([orden("tienda"), orden("perfil")]);
    // A finger that was on its way to the old price must not agree to the new one.
    const precios = sobres.map(({ tipo, precio }) => `${tipo} ${precio}`).join();
    const anteriores = document.querySelector("[data-precios]")?.getAttribute("data-precios");
    if (anteriores && anteriores !== precios) ignorarToques(1000);
    return [
      ...sinAbrir(perfil.sobres_pendientes),
      sobres.length
        ? crear("ul", { class: "rejilla", "data-precios": precios }, ...sobres.map(enVenta))
        : vacio("La tienda está vacía", "Hoy no hay sobres en venta."),
    ];
  },
});
