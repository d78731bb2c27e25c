// `<button data-copiar="id">` copies that element's text.

export async function copiar(origen) {
  if (origen.select) origen.select();
  else getSelection().selectAllChildren(origen);
  try {
    await navigator.clipboard.writeText(origen.value ?? origen.textContent);
    return true;
  } catch {
    // There is no `navigator.clipboard` on plain http.
    return document.execCommand("copy");
  }
}

for (const boton of document.querySelectorAll("[data-copiar]")) {
  const rotulo = boton.textContent;
  boton.setAttribute("aria-live", "polite");
  boton.addEventListener("click", async () => {
    const copiado = await copiar(document.getElementById(boton.dataset.copiar));
    boton.textContent = copiado ? "¡Copiado!" : "Pulsa Ctrl+C";
    setTimeout(() => (boton.textContent = rotulo), 2000);
  });
}
