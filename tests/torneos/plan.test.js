import assert from "node:assert/strict";
import { test } from "node:test";
import { comoMucho, planear } from "../../torneos/static/torneos/plan.js";

test("un plan cabe en sus minutos", () => {
  for (const sistema of ["suizo", "eliminatoria", "continuo"]) {
    for (const jugadores of [2, 3, 8, 30, 256]) {
      for (let minutos = 10; minutos <= 180; minutos += 1) {
        const condiciones = { sistema, jugadores, pausa: 15 };
        const plan = planear(minutos, condiciones);
        assert.ok(comoMucho(plan, condiciones) <= 60 * minutos, JSON.stringify([minutos, plan]));
        assert.ok(plan.rondas >= 1 && plan.rondas < jugadores && plan.limite >= 10);
      }
    }
  }
});

test("un suizo acorta las batallas, luego quita rondas, y las añade si sobra tiempo", () => {
  const planes = [15, 27, 40].map((minutos) => {
    const { rondas, limite } = planear(minutos, { sistema: "suizo", jugadores: 30, pausa: 15 });
    return [rondas, limite];
  });
  assert.deepEqual(planes, [
    [5, 120],
    [5, 260],
    [6, 300],
  ]);
  assert.equal(planear(10, { sistema: "suizo", jugadores: 30, pausa: 15 }).rondas, 3);
});
