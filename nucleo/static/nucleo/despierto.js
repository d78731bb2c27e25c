// Keeps a phone's screen on. The Wake Lock API needs HTTPS, and a classroom plays on plain http.
// A browser also stays awake while a video that it shows is playing, however small if it is live.

import { crear } from "./dom.js";

const ENTRE_CUADROS = 1000;

/** @param {AbortSignal} senal Lets the screen sleep again. */
export function mantenerDespierto(senal) {
  const lienzo = /** @type {HTMLCanvasElement} */ (crear("canvas", { width: 16, height: 16 }));
  const pincel = /** @type {CanvasRenderingContext2D} */ (lienzo.getContext("2d"));
  const video = /** @type {HTMLVideoElement} */ (
    crear("video", {
      class: "despierto",
      playsinline: true,
      "aria-hidden": "true",
      style: "position: fixed; top: 0; left: 0; width: 2px; height: 2px; pointer-events: none",
    })
  );
  video.muted = true;
  video.srcObject = lienzo.captureStream();
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let cerrojo;
  const soltar = () => cerrojo?.then((uno) => uno?.release());
  // Hiding the page ends both, and a phone that saves power plays nothing until it is tapped.
  const pedir = () => {
    if (document.hidden) return;
    video.play().catch(() => {});
    soltar();
    cerrojo = navigator.wakeLock?.request("screen").catch(() => null);
  };
  const pulso = setInterval(() => pincel.fillRect(0, 0, 16, 16), ENTRE_CUADROS);
  document.body.append(video);
  pincel.fillRect(0, 0, 16, 16);
  pedir();
  document.addEventListener("visibilitychange", pedir, { signal: senal });
  document.addEventListener("click", () => video.paused && pedir(), { signal: senal });
  senal.addEventListener("abort", () => {
    clearInterval(pulso);
    video.srcObject = null;
    video.remove();
    soltar();
  });
}
