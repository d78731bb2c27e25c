// The player's account: their record, whom they block, their password, and signing out.

import { contar, jugador, rotulo } from "../../batallas/nombres.js";
import { ajustado, boton, dialogo, enlace, formulario } from "../../nucleo/controles.js";
import { avisar, crear } from "../../nucleo/dom.js";
import { abrirSesion, salir } from "../../nucleo/sesion.js";
import { pantalla, repintar } from "../navegacion.js";
import { PAGINA } from "../pagina.js";
import { colgar, conexion, emitir, orden, usuario } from "../servidor.js";

/**
 * The browser's offer to install the page, until it is used. It is no part of a player's state.
 * @type {(Event & {prompt: () => Promise<void>})[]}
 */
const ofertas = [];
addEventListener("beforeinstallprompt", (evento) => {
  // Its own banner could cover a battle's buttons.
  evento.preventDefault();
  ofertas[0] = /** @type {any} */ (evento);
});

async function instalar() {
  const oferta = ofertas.pop();
  if (oferta) await oferta.prompt();
  else {
    const pasos =
      "Abre el menú del navegador (en un iPhone, Compartir) y elige «Añadir a pantalla de inicio».";
    dialogo("Instalar", crear("p", {}, pasos));
  }
}

function cambiarClave() {
  const cambiar = async (/** @type {Record<string, string>} */ { actual, nueva }) => {
    const quien = usuario();
    await orden("cambiar_clave", [actual, nueva]);
    // Every token died with the old password.
    colgar();
    caja.close();
    avisar("Clave cambiada. Se cerraron tus otras sesiones.", "exito");
    await abrirSesion({ usuario: quien, clave: nueva }).finally(() =>
      emitir({ evento: "entrada" }),
    );
  };
  /** @type {(rotulo: string, name: string, autocomplete: string) => Node} */
  const campo = (rotulo, name, autocomplete) =>
    crear(
      "label",
      { class: "campo" },
      rotulo,
      crear("input", { name, type: "password", required: true, autocomplete }),
    );
  const enviar = crear("button", { class: "boton primario", type: "submit" }, "Cambiar");
  const caja = dialogo(
    "Cambiar la clave",
    formulario(
      "pila",
      cambiar,
      campo("Clave actual", "actual", "current-password"),
      campo("Clave nueva", "nueva", "new-password"),
      enviar,
    ),
  );
}

async function cerrarSesion() {
  // It kills this tab's own token. With no connection, closing the socket must do.
  const despedida = conexion.conectada ? orden("desconectar").catch(() => {}) : null;
  await Promise.race([despedida, new Promise((seguir) => setTimeout(seguir, 1000))]);
  history.replaceState(null, "", "#/");
  await salir();
}

/** @param {string} otro */
function bloqueado(otro) {
  const desbloquear = () => orden("desbloquear", [otro]).then(repintar);
  return crear(
    "li",
    {},
    crear("div", {}, crear("b", {}, jugador(otro))),
    boton("Desbloquear", desbloquear, "chico", { "data-clave": otro }),
  );
}

/** @param {import("mensajes").Respuestas["perfil"]} perfil */
function marcas(perfil) {
  const clasica = { ...perfil, variante: PAGINA.variantes[0].nombre };
  const filas = [
    clasica,
    ...perfil.variantes.filter(({ variante }) => variante !== clasica.variante),
    { ...perfil.practicas, variante: "prácticas", elo: "–" },
  ].map(({ variante, elo, victorias, derrotas }) =>
    crear(
      "tr",
      {},
      crear("th", { scope: "row" }, rotulo(variante)),
      ...[elo, victorias, derrotas].map((cifra) => crear("td", {}, cifra)),
    ),
  );
  const columnas = ["Reglas", "Elo", "Victorias", "Derrotas"].map((nombre) =>
    crear("th", { scope: "col" }, nombre),
  );
  return crear(
    "table",
    { class: "marcas" },
    crear("thead", {}, crear("tr", {}, ...columnas)),
    crear("tbody", {}, ...filas),
  );
}

pantalla("perfil", {
  titulo: "Tu perfil",
  pestana: "perfil",
  volver: "",
  async pintar() {
    const [perfil, { bloqueados }] = await Promise.all([orden("perfil"), orden("bloqueados")]);
    const { total, especies } = perfil.inventario;
    /** @type {(href: string, texto: string) => Node} */
    const fuera = (href, texto) => crear("a", { class: "boton", href }, texto);
    return [
      crear(
        "section",
        { class: "tarjeta pila" },
        ajustado(jugador(usuario()), "h2"),
        marcas(perfil),
        crear(
          "p",
          { class: "tenue" },
          `${contar(total, "Pokémon", "Pokémon")} de ${contar(especies, "especie")}.`,
        ),
      ),
      crear(
        "div",
        { class: "botonera" },
        enlace("Historial", "historial"),
        enlace("Clasificación", "clasificacion"),
        fuera(`/entrenadores/@${encodeURIComponent(usuario())}/`, "Tu página"),
        fuera("/#juegos", "Otros juegos"),
        !matchMedia("(display-mode: standalone)").matches && boton("Instalar", instalar),
        enlace("Código de grupo", "grupo"),
        boton("Cambiar clave", cambiarClave),
        boton("Salir", cerrarSesion, "peligro"),
      ),
      bloqueados.length > 0 &&
        crear(
          "section",
          { class: "pila" },
          crear("h2", {}, "Bloqueados"),
          crear("ul", { class: "filas" }, ...bloqueados.map(bloqueado)),
        ),
    ];
  },
});
