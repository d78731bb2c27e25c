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

async function enviar(datos) {
  const respuesta = await fetch(location.pathname, { method: "POST", body: datos });
  const pagina = new DOMParser().parseFromString(await respuesta.text(), "text/html");
  const nuevo = pagina.querySelector("#informe");
  if (nuevo) informe.replaceChildren(...nuevo.childNodes);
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
    fallar("No se pudo enviar. Si cambiaste el archivo, elígelo otra vez; si no, revisa la conexión.");
  } finally {
    clearInterval(reloj);
    ocupar(false);
  }
});
