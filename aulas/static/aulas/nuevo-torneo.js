// The form for a new tournament works out its rounds and its limit from the minutes that there are.

import { crear } from "../nucleo/dom.js";
import { planearEn } from "../torneos/plan.js";

const ENTRE_REPASOS = 10000;
const forma = document.querySelector("form.nuevo-torneo");
if (forma instanceof HTMLFormElement) {
  const salida = crear("p", { class: "tenue", role: "status", "data-fijo": true });
  forma.querySelector(".plan")?.append(salida);
  setInterval(planearEn(forma, salida), ENTRE_REPASOS);
}
