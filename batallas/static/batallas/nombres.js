// Stored names are folded ASCII. These spell them for people.

/** @type {{tipos?: Record<string, string[]>, rotulos?: Record<string, string>}} */
const CATALOGO = JSON.parse(document.getElementById("catalogo")?.textContent ?? "{}");
// Only those that need more than a capital and spaces.
const ROTULOS = new Map(Object.entries(CATALOGO.rotulos ?? {}));
/** Those that an admin typed, and may take back. @type {string[]} */
const APRENDIDOS = [];

/** As their owners typed them, by stored name. `rotulos.js` fills them. */
export const ESCRITOS = {
  /** @type {Map<string, string>} */
  usuarios: new Map(),
  /** @type {Map<string, string>} */
  equipos: new Map(),
};

export const TIPOS_DE_ESPECIE = CATALOGO.tipos ?? {};

/**
 * For a page that stays open while the catalogue is edited.
 * @param {Record<string, string>} rotulos Species and moves as they were typed, by stored name.
 * @param {{especie: string, tipos: string[]}[]} especies
 */
export function aprenderCatalogo(rotulos, especies) {
  for (const nombre of APRENDIDOS.splice(0, Infinity, ...Object.keys(rotulos))) {
    ROTULOS.delete(nombre);
  }
  for (const [nombre, escrito] of Object.entries(rotulos)) {
    ROTULOS.set(nombre, escrito.charAt(0).toUpperCase() + escrito.slice(1));
  }
  for (const { especie, tipos } of especies) TIPOS_DE_ESPECIE[especie] = tipos;
}

/** @param {string} nombre A species, move, type, rarity or variant. */
export function rotulo(nombre) {
  return (
    ROTULOS.get(nombre) ?? nombre.charAt(0).toUpperCase() + nombre.slice(1).replaceAll("_", " ")
  );
}

/** @param {string} usuario */
export function esBot(usuario) {
  return usuario.startsWith("bot:");
}

/** @param {string} usuario */
export function jugador(usuario) {
  if (esBot(usuario)) return `Bot ${rotulo(usuario.slice(4)).toLowerCase()}`;
  return ESCRITOS.usuarios.get(usuario) ?? usuario;
}

/** @param {string} nombre One of the player's teams. */
export function nombreDeEquipo(nombre) {
  return ESCRITOS.equipos.get(nombre) ?? nombre;
}

/**
 * `contar(2, "sobre")` is "2 sobres".
 * @param {number} cantidad
 * @param {string} singular
 */
export function contar(cantidad, singular, plural = `${singular}s`) {
  return `${cantidad.toLocaleString("es")} ${cantidad === 1 ? singular : plural}`;
}

/** @param {number} cantidad */
export function conSigno(cantidad) {
  return `${cantidad < 0 ? "−" : "+"}${Math.abs(cantidad)}`;
}
