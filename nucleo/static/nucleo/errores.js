// The server's refusals end with the command to type. Here the way out is a button or a tab.

/** @type {Record<string, string>} */
const SALIDAS = {
  saldo_insuficiente: "Gana batallas o libera Pokémon repetidos.",
  sin_sobres: "Compra uno en la Tienda.",
  pocos_pokemon: "Abre un sobre en la Tienda.",
  equipo_duplicado: "Elige otro nombre.",
  equipo_incompleto: "Arréglalo en Equipos.",
  demasiados_equipos: "Borra alguno.",
  sin_equipo: "Elige uno en Equipos.",
  ya_en_sala: "Sal de ella primero.",
  sala_desconocida: "Pide otro enlace, o crea la tuya.",
  sala_llena: "Entra en otra, o crea la tuya.",
  falta_rival: "Pásale a alguien el enlace.",
  rival_ausente: "Prueba con otro rival.",
  rival_ocupado: "Espera a que termine, o prueba con otro rival.",
  demasiadas_ofertas: "Retira alguna en Intercambios.",
  intercambio_caducado: "Haz otra oferta.",
};

/**
 * What to tell the player. Anything but a refusal is a bug, and is thrown again.
 * @param {unknown} fallo
 */
export function explicar(fallo) {
  const { error, mensaje } = /** @type {{error?: string, mensaje?: string}} */ (fallo);
  if (!error || !mensaje) throw fallo;
  const [causa, ...resto] = mensaje.split(/\. (?=[A-ZÁÉÍÓÚ¿¡])/);
  const frases = [causa, ...resto.filter((frase) => !/: [a-z_]+/.test(frase))];
  const texto = frases.join(". ").replace(/[^.?!]$/, "$&.");
  return frases.length > resto.length || !SALIDAS[error] ? texto : `${texto} ${SALIDAS[error]}`;
}
