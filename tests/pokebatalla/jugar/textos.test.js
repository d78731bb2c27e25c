import assert from "node:assert/strict";
import { test } from "node:test";
import { linea } from "../../../pokebatalla/jugar/static/jugar/lineas.js";
import { avisosAlPerder } from "../../../pokebatalla/jugar/static/jugar/perdidas.js";
import { leerRuta } from "../../../pokebatalla/jugar/static/jugar/rutas.js";

test("un valor con espacios, comillas o un igual va entre comillas", () => {
  assert.equal(
    linea("crear_equipo", ['mi "gran" equipo', "#1,#2,#3", "a=b", ""], {}),
    'crear_equipo "mi ""gran"" equipo" #1,#2,#3 "a=b" ""',
  );
});

test("una opción sin valor no se envía, pero un precio de cero sí", () => {
  const opciones = { precio: 0, de: undefined, tipo: "", grupo: null };
  assert.equal(linea("comprar_sobre", ["basico"], opciones), "comprar_sobre basico precio=0");
});

test("una dirección da su pantalla, su argumento y su consulta", () => {
  const { nombre, argumento, consulta } = leerRuta("#/equipo/los%20ni%C3%B1os?con=a?b");
  assert.deepEqual([nombre, argumento, consulta.get("con")], ["equipo", "los niños", "a?b"]);
  assert.equal(leerRuta("").nombre, "");
});

test("un enlace cortado a mitad de una letra se lee igual", () => {
  assert.match(leerRuta("#/intercambiar/to%C3%").argumento, /^to/);
});

test("perder a uno del equipo cargado avisa, y de la sala solo si no presta el equipo", () => {
  const equipo = { pokemon: [{ id: 1 }], completo: true };
  const avisos = (id, variante) =>
    avisosAlPerder(id, [], { equipo, sala: variante && { variante } }, ["espejo"]).join(" ");
  assert.equal(avisos(2, "clasica"), "");
  assert.match(avisos(1, null), /quedará incompleto\.$/);
  assert.match(avisos(1, "espejo"), /quedará incompleto\.$/);
  assert.match(avisos(1, "clasica"), /en tu sala/);
  assert.deepEqual(avisosAlPerder(2, ["Rápido", "b"], { equipo: null, sala: null }, []), [
    "Dejará un hueco en: Rápido, b.",
  ]);
});
