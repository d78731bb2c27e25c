// Follows a battle in progress. Any node can tell it, so one that fails is passed over.

const CADA = 1000;
const PLAZO = 3000;

async function pedir(origen, cronica) {
  const url = `${origen}${location.pathname}cronica.json?desde=${cronica.turnos.length}`;
  try {
    const respuesta = await fetch(url, { signal: AbortSignal.timeout(PLAZO) });
    const nueva = respuesta.ok ? await respuesta.json() : null;
    // Another server may have taken a dead node's port, and have a battle with this id.
    return nueva?.fecha === cronica.fecha ? nueva : null;
  } catch {
    return null;
  }
}

/** Adds each new turn to `cronica` until it has a `fin`. */
export async function seguir(cronica, { alAvanzar, alConectar }) {
  // A node that dies leaves the server's list, but it comes back on the same port.
  const origenes = new Set([location.origin, ...cronica.nodos]);
  let preferido = location.origin;
  while (!cronica.fin) {
    await new Promise((despertar) => setTimeout(despertar, CADA));
    let nueva = null;
    for (const origen of new Set([preferido, ...origenes])) {
      nueva = await pedir(origen, cronica);
      if (nueva) {
        preferido = origen;
        break;
      }
    }
    alConectar(nueva !== null);
    if (!nueva) continue;
    for (const origen of nueva.nodos) origenes.add(origen);
    Object.assign(cronica.rotulos, nueva.rotulos);
    Object.assign(cronica.tipos, nueva.tipos);
    cronica.turnos.push(...nueva.turnos);
    cronica.fin = nueva.fin;
    if (nueva.turnos.length || nueva.fin) alAvanzar();
  }
}
