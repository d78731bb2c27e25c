// Where each room goes on a map: a tree grown from the first room, one level per door.

/** Each room's `{nivel, puesto, hijas}`. Rooms that no door reaches grow trees of their own, alongside. */
export function disponer(ids, puertas) {
  const vecinas = new Map(ids.map((id) => [id, []]));
  for (const { desde, hasta } of puertas) vecinas.get(desde).push(hasta);
  const sitios = new Map();
  const niveles = [];
  for (const raiz of ids) {
    if (sitios.has(raiz)) continue;
    sitios.set(raiz, { nivel: 0, hijas: [], puesto: niveles[0]?.length ?? 0 });
    const cola = [raiz];
    for (const id of cola) {
      const sitio = sitios.get(id);
      (niveles[sitio.nivel] ??= []).push(sitio);
      for (const vecina of vecinas.get(id)) {
        if (sitios.has(vecina)) continue;
        sitios.set(vecina, { nivel: sitio.nivel + 1, hijas: [] });
        sitio.hijas.push(vecina);
        cola.push(vecina);
      }
    }
  }
  for (const nivel of niveles) {
    separar(nivel);
    for (const { hijas, puesto } of nivel) {
      hijas.forEach((id, n) => (sitios.get(id).puesto = puesto + n - (hijas.length - 1) / 2));
    }
  }
  const primero = Math.min(...niveles.map((nivel) => nivel[0].puesto));
  for (const sitio of sitios.values()) sitio.puesto -= primero;
  return sitios;
}

/** Pushes a level's rooms one place apart. Those that collide move as a block, as little as they can. */
function separar(nivel) {
  const bloques = [];
  const inicio = (bloque) => bloque.reduce((suma, { puesto }, n) => suma + puesto - n, 0) / bloque.length;
  for (const sitio of nivel) {
    let bloque = [sitio];
    while (bloques.length && inicio(bloques.at(-1)) + bloques.at(-1).length > inicio(bloque)) {
      bloque = [...bloques.pop(), ...bloque];
    }
    bloques.push(bloque);
  }
  for (const bloque of bloques) {
    const desde = inicio(bloque);
    bloque.forEach((sitio, n) => (sitio.puesto = desde + n));
  }
}

/** A name on one or two short lines. */
export function renglones(nombre, largo = 12) {
  const recortar = (texto) => ([...texto].length > largo ? `${[...texto].slice(0, largo - 1).join("")}…` : texto);
  const palabras = nombre.split(" ");
  let primero = palabras.shift();
  while (palabras.length && `${primero} ${palabras[0]}`.length <= largo) primero += ` ${palabras.shift()}`;
  return [primero, palabras.join(" ")].filter(Boolean).map(recortar);
}
