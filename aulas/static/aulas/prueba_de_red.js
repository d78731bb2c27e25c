// Opens a WebSocket to each node, as the game would, and says which ones this device reaches.

const ESPERA_POR_UN_NODO = 5000;

for (const linea of document.querySelectorAll("[data-nodo]")) {
  const nodo = linea.getAttribute("data-nodo") ?? "";
  const enchufe = new WebSocket(`${nodo.replace(/^http/, "ws")}/ws/`);
  const plazo = setTimeout(() => enchufe.close(), ESPERA_POR_UN_NODO);
  enchufe.onclose = () => {
    linea.classList.add("error");
    linea.textContent = `El juego no conecta con ${nodo}. Permite ese puerto en el cortafuegos, y los WebSocket en esta red.`;
  };
  enchufe.onopen = () => {
    clearTimeout(plazo);
    enchufe.onclose = null;
    enchufe.close();
    linea.classList.add("exito");
    linea.textContent = `El juego conecta con ${nodo}.`;
  };
}
