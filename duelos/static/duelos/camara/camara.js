// The live picture behind the canvas. It goes to a <video> and nowhere else.

import { $ } from "../pagina.js";

const CAUSAS = {
  NotAllowedError: "No diste permiso para la cámara",
  NotFoundError: "Este aparato no tiene cámara",
};
const video = $("camara");

export const enVivo = () => !video.hidden;

/** Resolves to "" once the picture is on, or to why it is not. `senal` releases the camera. */
export async function encender(senal) {
  if (!navigator.mediaDevices?.getUserMedia) {
    const { https } = video.dataset;
    return `El navegador solo presta la cámara por HTTPS (${https ? `entra por ${https}` : "este servidor no lo ofrece"})`;
  }
  // iOS asks for the motion sensors apart, and only during a tap. Dragging works without them.
  globalThis.DeviceOrientationEvent?.requestPermission?.().catch(() => {});
  let flujo;
  try {
    flujo = await navigator.mediaDevices.getUserMedia({ video: { facingMode: { ideal: "environment" } } });
  } catch ({ name }) {
    return CAUSAS[name] ?? "No se pudo abrir la cámara";
  }
  const apagar = () => {
    for (const pista of flujo.getTracks()) pista.stop();
    if (video.srcObject === flujo) Object.assign(video, { srcObject: null, hidden: true });
  };
  // The prompt may be answered after the player has left.
  if (senal.aborted) apagar();
  else Object.assign(video, { srcObject: flujo, hidden: false });
  senal.addEventListener("abort", apagar);
  flujo.getVideoTracks()[0].addEventListener("ended", apagar);
  return "";
}
