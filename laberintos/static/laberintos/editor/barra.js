// The top bar: undo, whether all is saved, and what to do when it cannot be.

import { crear } from "../../nucleo/dom.js";
import { salir } from "../../nucleo/sesion.js";
import { boton, confirmar, dialogo, enunciado, informar, pie } from "../piezas.js";
import { AJUSTES } from "./ajustes.js";
import { claveNueva } from "./documento.js";
import { CONFLICTO } from "./guardado.js";

export function montarBarra(taller, guardado) {
  const [estado, percance, deshacer, rehacer] = ["guardado", "percance", "deshacer", "rehacer"].map((id) =>
    document.getElementById(id),
  );
  const [texto, entrar, resolver] = percance.children;
  const enApuros = () => taller.fichas.find((ficha) => ficha.percance);

  function pintar() {
    const error = enApuros()?.percance;
    const frase = error ? "Sin guardar" : guardado.pendiente ? "Guardando…" : "Todo guardado";
    if (estado.textContent !== frase) estado.textContent = frase;
    estado.className = error ? "mal" : guardado.pendiente ? "" : "bien";
    percance.hidden = !error;
    entrar.hidden = error?.estado !== 403;
    resolver.hidden = error?.error !== CONFLICTO;
    const espera = enApuros()?.sinRespuesta ? " Tus cambios siguen aquí, y se guardarán en cuanto se pueda." : "";
    texto.textContent = error ? error.mensaje + espera : "";
    for (const [mando, pasos] of [[deshacer, taller.atras], [rehacer, taller.adelante]]) {
      mando.disabled = !pasos.length;
      mando.title = pasos.length ? `${mando.textContent}: ${pasos.at(-1).rotulo}` : "";
    }
  }

  // Only «Resolver» opens it: a dialog that came by itself would take the keys of someone typing.
  async function resolverConflicto(ficha) {
    const mio = ficha.laberinto;
    const eleccion = await dialogo("Hay otra versión", (cerrar) => [
      enunciado(ficha.percance.mensaje),
      mio && crear("p", {}, "Puedes conservar las dos, con la tuya como un borrador aparte, o descartar la tuya. «Deshacer» la devuelve."),
      pie(
        boton(mio ? "Descartar la mía" : "Ver la otra versión", () => cerrar("descartar"), "discreto"),
        mio && boton("Conservar las dos", () => cerrar("copiar"), "primario"),
      ),
    ]);
    if (!eleccion) return;
    try {
      await guardado.traer(ficha);
    } catch (error) {
      return informar("No se pudo traer la otra versión", error.mensaje);
    }
    if (eleccion === "copiar") {
      const nombre = `${[...mio.nombre].slice(0, AJUSTES.nombre - 8).join("").trim()} (copia)`;
      taller.agregar({ ...mio, clave: claveNueva(), nombre, publicado: false });
    }
  }

  async function cerrarSesion() {
    await guardado.guardar();
    const aviso = "Hay cambios que no se pudieron guardar. Si sales ahora, se pierden.";
    if (guardado.pendiente && !(await confirmar("¿Salir sin guardar?", aviso, "Salir sin guardar"))) return;
    if (!(await salir())) return;
    removeEventListener("beforeunload", retener);
    location.replace("/laberintos/");
  }

  const retener = (evento) => guardado.pendiente && evento.preventDefault();
  document.getElementById("salir").addEventListener("click", cerrarSesion);
  taller.alCambiar(pintar);
  guardado.addEventListener("cambio", pintar);
  resolver.addEventListener("click", () => resolverConflicto(enApuros()));
  deshacer.addEventListener("click", () => taller.deshacer());
  rehacer.addEventListener("click", () => taller.rehacer());
  addEventListener("beforeunload", retener);
  addEventListener("keydown", (evento) => {
    const tecla = (evento.ctrlKey || evento.metaKey) && !evento.altKey && evento.key.toLowerCase();
    if (!["z", "y", "s"].includes(tecla) || document.querySelector("dialog[open]")) return;
    evento.preventDefault();
    if (tecla === "s") guardado.guardar();
    else if (tecla === "y" || evento.shiftKey) taller.rehacer();
    else taller.deshacer();
  });
}
