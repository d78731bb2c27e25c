// One object that many read, which changes only through `poner`. It knows nothing of the page.

const FORMATO = 1;

/** @template {object} E */
export class Almacen {
  #inicial;
  #duraderos;
  #memoria;
  /** @type {Set<{campos: (keyof E)[], oyente: () => void}>} */
  #observadores = new Set();

  /**
   * @param {() => E} inicial Gives new values each time, for `vaciar`.
   * @param {(keyof E & string)[]} duraderos The fields that outlive a reload.
   * @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} memoria Where they are kept.
   *   It throws where the browser blocks storage, and a reload then starts afresh.
   */
  constructor(inicial, duraderos, memoria) {
    this.#inicial = inicial;
    this.#duraderos = duraderos;
    this.#memoria = memoria;
    /** @type {Readonly<E>} */
    this.datos = inicial();
    for (const campo of duraderos) {
      try {
        const guardado = JSON.parse(memoria().getItem(`pokebatalla.${campo}`) ?? "null");
        if (guardado?.formato === FORMATO) Object.assign(this.datos, { [campo]: guardado.valor });
      } catch {
        // The field keeps its initial value.
      }
    }
  }

  /**
   * Sets those fields, and then calls each observer of any of them, once.
   * @param {Partial<E>} cambios
   */
  poner(cambios) {
    Object.assign(this.datos, cambios);
    for (const campo of this.#duraderos.filter((uno) => uno in cambios)) {
      const texto = JSON.stringify({ formato: FORMATO, valor: this.datos[campo] });
      try {
        this.#memoria().setItem(`pokebatalla.${campo}`, texto);
      } catch {
        // The value lasts as long as the page.
      }
    }
    for (const observador of [...this.#observadores]) {
      const leToca = observador.campos.some((campo) => campo in cambios);
      // An earlier observer may have left the screen that this one belongs to.
      if (leToca && this.#observadores.has(observador)) observador.oyente();
    }
  }

  /**
   * @param {(keyof E)[]} campos
   * @param {() => void} oyente
   * @param {AbortSignal} [senal] Stops the observing.
   */
  observar(campos, oyente, senal) {
    if (senal?.aborted) return;
    const observador = { campos, oyente };
    this.#observadores.add(observador);
    senal?.addEventListener("abort", () => this.#observadores.delete(observador));
  }

  /** Every field goes back to its initial value, and nothing stays stored. It calls no observer. */
  vaciar() {
    Object.assign(this.datos, this.#inicial());
    try {
      for (const campo of this.#duraderos) this.#memoria().removeItem(`pokebatalla.${campo}`);
    } catch {
      // Nothing was stored.
    }
  }
}
