// The server's limits and scenes, so that they are written in one place.

export const AJUSTES = JSON.parse(document.getElementById("ajustes").textContent);

export function direccionDe(imagen) {
  if (/^[0-9a-f]{32}\.webp$/.test(imagen)) return `/laberintos/imagenes/${imagen}`;
  return AJUSTES.escenas[imagen] ?? AJUSTES.sinImagen;
}
