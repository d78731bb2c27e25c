import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Almacen } from "../../../pokebatalla/jugar/static/jugar/almacen.js";

const FUENTES = new URL("../../../pokebatalla/jugar/static/jugar/", import.meta.url);
const inicial = () => ({ monedas: 0, variante: "", vistas: [] });

function memoria(guardado = {}) {
  const textos = new Map(Object.entries(guardado));
  return {
    textos,
    getItem: (clave) => textos.get(clave) ?? null,
    setItem: (clave, texto) => textos.set(clave, texto),
    removeItem: (clave) => textos.delete(clave),
  };
}

test("solo los campos duraderos sobreviven a una recarga", () => {
  const disco = memoria();
  new Almacen(inicial, ["variante"], () => disco).poner({ monedas: 5, variante: "espejo" });
  const recargado = new Almacen(inicial, ["variante"], () => disco);
  assert.deepEqual(recargado.datos, { monedas: 0, variante: "espejo", vistas: [] });
});

test("vaciar no deja nada, ni en el objeto que leen las pantallas ni guardado", () => {
  const disco = memoria();
  const almacen = new Almacen(inicial, ["variante"], () => disco);
  const { datos } = almacen;
  almacen.poner({ monedas: 5, variante: "espejo" });
  datos.vistas.push(7);
  almacen.vaciar();
  assert.deepEqual(datos, inicial());
  assert.equal(disco.textos.size, 0);
});

test("lo guardado que está roto o es de otro formato se ignora", () => {
  for (const texto of ["{", JSON.stringify({ formato: 2, valor: "espejo" })]) {
    const disco = memoria({ "pokebatalla.variante": texto });
    assert.deepEqual(new Almacen(inicial, ["variante"], () => disco).datos, inicial());
  }
});

test("con el almacenamiento bloqueado todo dura lo que la página", () => {
  const almacen = new Almacen(inicial, ["variante"], () => {
    throw new Error("SecurityError");
  });
  almacen.poner({ variante: "espejo" });
  assert.equal(almacen.datos.variante, "espejo");
  almacen.vaciar();
  assert.equal(almacen.datos.variante, "");
});

test("un observador oye una vez cada cambio de sus campos, hasta que se aborta su señal", () => {
  const almacen = new Almacen(inicial, [], memoria);
  const [oidos, pantalla] = [[], new AbortController()];
  almacen.observar(["monedas"], () => almacen.datos.monedas === 2 && pantalla.abort());
  const oir = () => oidos.push(almacen.datos.monedas);
  almacen.observar(["monedas", "variante"], oir, pantalla.signal);
  almacen.poner({ monedas: 1, variante: "espejo" });
  almacen.poner({ vistas: [1] });
  almacen.poner({ monedas: 2 });
  assert.deepEqual(oidos, [1]);
});

test("ningún módulo del juego guarda estado en variables suyas", () => {
  const modulos = readdirSync(FUENTES, { recursive: true }).filter((ruta) => ruta.endsWith(".js"));
  assert.ok(modulos.includes("estado.js"));
  const conLet = (ruta) => /^(export )?let /m.test(readFileSync(new URL(ruta, FUENTES), "utf8"));
  assert.deepEqual(modulos.filter(conLet), []);
});
