// Fits a tournament in the minutes that there are. `torneos/reglas/horario.py` has the same sums.

// A player may come at the last second, and then play a whole battle.
const PARA_LLEGAR = 45;
const [LIMITE_MINIMO, LIMITE_JUSTO, LIMITE] = [10, 120, 300];
const [MAXIMO_DE_RONDAS, MINUTOS, MAXIMO_DE_MINUTOS, PAUSA] = [30, 10, 180, 15];

/**
 * @typedef {{sistema: string, jugadores: number, pausa: number}} Condiciones
 * @typedef {{rondas: number, minutos: number, limite: number}} Plan
 */

/** @type {(valor: number, minimo: number, maximo: number) => number} */
const entre = (valor, minimo, maximo) => Math.max(minimo, Math.min(maximo, valor));
/** Enough to leave one player unbeaten. @type {(jugadores: number) => number} */
const rondasPara = (jugadores) => Math.max(1, Math.ceil(Math.log2(jugadores)));
/** @type {(segundos: number) => number} */
const limiteDe = (segundos) => entre(10 * Math.floor(segundos / 10), LIMITE_MINIMO, LIMITE);

/**
 * A Swiss gives up rounds before its battles get too short, and takes more if whole ones fit.
 * @param {number} disponibles Minutes.
 * @param {Condiciones} condiciones
 * @returns {Plan}
 */
export function planear(disponibles, { sistema, jugadores, pausa }) {
  const segundos = 60 * disponibles;
  let rondas = rondasPara(jugadores);
  if (sistema === "continuo") {
    const limite = limiteDe(segundos / 4);
    const minutos = Math.floor((segundos - limite - PARA_LLEGAR) / 60);
    return { rondas, limite, minutos: entre(minutos, 1, MAXIMO_DE_MINUTOS) };
  }
  const cabe = (/** @type {number} */ n) => (segundos - (n - 1) * pausa) / n - PARA_LLEGAR;
  if (sistema === "suizo") {
    while (rondas > 1 && cabe(rondas) < LIMITE_JUSTO) rondas -= 1;
    while (rondas < Math.min(jugadores - 1, MAXIMO_DE_RONDAS) && cabe(rondas + 1) >= LIMITE)
      rondas += 1;
  }
  return { rondas, limite: limiteDe(cabe(rondas)), minutos: MINUTOS };
}

/**
 * The most seconds that it can take, with no pause.
 * @param {Plan} plan
 * @param {Condiciones} condiciones
 */
export function comoMucho({ rondas, minutos, limite }, { sistema, pausa }) {
  const cruce = PARA_LLEGAR + limite;
  return sistema === "continuo" ? 60 * minutos + cruce : rondas * (cruce + pausa) - pausa;
}

/** @param {number} segundos */
export function enMinutos(segundos) {
  const enteros = Math.max(0, Math.ceil(segundos));
  return `${Math.floor(enteros / 60)}:${String(enteros % 60).padStart(2, "0")}`;
}

/** The time of day after that long, rounded up to its minute. @param {number} segundos */
export function horaDentroDe(segundos) {
  const hora = new Date(60000 * Math.ceil((Date.now() + 1000 * segundos) / 60000));
  return hora.toLocaleTimeString("es", { hour: "numeric", minute: "2-digit" });
}

/**
 * Fills in a form's `rondas`, `minutos` and `limite` from its `disponibles` and `jugadores`, and
 * says in `salida` when the tournament would end. What is then typed over them is respected.
 * @param {HTMLFormElement} forma
 * @param {Element} salida
 * @returns {() => void} Says it again, by the time that it is now.
 */
export function planearEn(forma, salida) {
  const campo = (/** @type {string} */ nombre) =>
    /** @type {HTMLInputElement} */ (forma.elements.namedItem(nombre));
  /** @type {(nombre: string, siVacio: number) => number} */
  const cifra = (nombre, siVacio) =>
    /^\d+$/.test(campo(nombre).value.trim()) ? Number(campo(nombre).value) : siVacio;
  const condiciones = () => ({
    sistema: campo("sistema").value,
    jugadores: Math.max(2, cifra("jugadores", Number(campo("jugadores").placeholder))),
    pausa: cifra("pausa", PAUSA),
  });

  function decir() {
    const { sistema, jugadores } = condiciones();
    const justas = rondasPara(jugadores);
    const plan = {
      rondas: sistema === "suizo" ? cifra("rondas", justas) : justas,
      minutos: cifra("minutos", MINUTOS),
      limite: cifra("limite", campo("variante").value === "clasica" ? 0 : LIMITE),
    };
    const segundos = comoMucho(plan, condiciones());
    const largo =
      sistema === "continuo"
        ? `${plan.minutos} min emparejando`
        : `${plan.rondas} ronda${plan.rondas === 1 ? "" : "s"}`;
    let fin = `Si empieza ya, acaba como muy tarde a las ${horaDentroDe(segundos)}.`;
    if (campo("liga").checked && sistema !== "continuo")
      fin = "Cada ronda empieza cuando lo digas.";
    else if (segundos > 60 * cifra("disponibles", Infinity)) fin += " No cabe en esos minutos.";
    salida.textContent = plan.limite
      ? `${largo}, con batallas de hasta ${enMinutos(plan.limite)}. ${fin}`
      : `${largo}, con batallas sin límite: no se sabe cuándo acabará.`;
  }

  forma.addEventListener("input", ({ target }) => {
    const disponibles = cifra("disponibles", 0);
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (disponibles && ["disponibles", "jugadores", "sistema", "pausa"].includes(name)) {
      for (const [nombre, valor] of Object.entries(planear(disponibles, condiciones())))
        campo(nombre).value = `${valor}`;
    }
    decir();
  });
  decir();
  return decir;
}
