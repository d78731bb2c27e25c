// Sends the form without leaving the page, so the file stays chosen between preview and import.

const formulario = document.querySelector("#importar");
const informe = document.querySelector("#informe");
const avance = document.querySelector("#avance");
const barra = avance.querySelector("progress");
const etapa = document.querySelector("#etapa");

function fallar(mensaje) {
  const nota = Object.assign(document.createElement("p"), { className: "errornote" });
  nota.textContent = mensaje;
  informe.replaceChildren(nota);
}

function ocupar(ocupado) {
  avance.hidden = !ocupado;
  barra.removeAttribute("value");
  etapa.textContent = "Leyendo…";
  for (const control of formulario.elements) control.disabled = ocupado;
}

async function seguir() {
  const paso = await fetch(formulario.dataset.avance).then((r) => r.json()).catch(() => ({}));
  if (!paso.total) return;
  Object.assign(barra, { max: paso.total, value: paso.hechos });
  etapa.textContent = `${paso.etapa}: ${paso.hechos} de ${paso.total}`;
}

// The import goes on without its connection, so only the server can say how it ended.
async function averiguar(envio) {
  fallar(
    "La respuesta no llegó, pero la importación puede seguir en marcha. Aquí verás cómo termina. " +
      "Si tarda demasiado, pide otra vista previa: dirá qué falta por importar.",
  );
  const aviso = informe.firstChild;
  while (aviso.isConnected) {
    const direccion = `${formulario.dataset.avance}?envio=${envio}`;
    const final = await fetch(direccion).then((r) => r.json()).catch(() => ({}));
    if (final.frase) {
      aviso.className = final.hecho ? "resumen hecho" : "errornote";
      aviso.textContent = final.frase;
      const notas = final.notas.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
      aviso.after(...notas);
      return;
    }
    await new Promise((seguir) => setTimeout(seguir, 1000));
  }
}

async function enviar(datos) {
  const respuesta = await fetch(location.pathname, { method: "POST", body: datos });
  const pagina = new DOMParser().parseFromString(await respuesta.text(), "text/html");
  const nuevo = pagina.querySelector("#informe");
  if (nuevo) informe.replaceChildren(...nuevo.childNodes);
  else if (respuesta.status >= 500) throw new Error(respuesta.statusText);
  else if (respuesta.status === 413) fallar("El archivo es más grande de lo que admite el servidor. Divídelo en varios.");
  else fallar("El servidor no aceptó el envío. Recarga la página y entra de nuevo.");
}

// A preview holds only for the file and the options that it was made with.
formulario.addEventListener("change", () => informe.replaceChildren());

formulario.addEventListener("submit", async (evento) => {
  evento.preventDefault();
  const datos = new FormData(formulario, evento.submitter);
  const maximo = Number(formulario.dataset.maximo);
  if (datos.get("archivo").size > maximo) {
    fallar(`El archivo pasa de ${maximo / 2 ** 20} MB. Divídelo en varios.`);
    return;
  }
  ocupar(true);
  const reloj = setInterval(seguir, 500);
  try {
    await enviar(datos);
  } catch {
    if (datos.has("confirmar")) averiguar(datos.get("envio"));
    else fallar("No llegó la vista previa, y no se ha cambiado nada. Si cambiaste el archivo, elígelo otra vez; si no, revisa la conexión.");
  } finally {
    clearInterval(reloj);
    ocupar(false);
  }
});
