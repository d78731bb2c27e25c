import asyncio
from collections import Counter

from nucleo.carril import Carril, Solicitante


async def repartir(costes, turnos):
    """Each sender asks again and again for one place. Returns who got it, in order."""
    carril, orden = Carril(1, reloj=lambda: 0), []

    async def insistir(solicitante, coste):
        while len(orden) < turnos:
            await carril.entrar(solicitante)
            orden.append(solicitante)
            await asyncio.sleep(0)
            carril.salir(solicitante, coste)

    # Three tasks each, so that every sender always has one waiting.
    await asyncio.gather(*(insistir(*par) for par in [*costes.items()] * 3))
    return orden[:turnos]


async def test_se_reparte_el_coste_y_no_el_numero_de_peticiones():
    caro, barato = Solicitante("caro"), Solicitante("barato")
    assert Counter(await repartir({caro: 10, barato: 1}, 110)) == {caro: 10, barato: 100}


async def test_una_direccion_no_gana_nada_con_mas_conexiones_y_las_suyas_se_turnan():
    aula, casa = [Solicitante("aula", numero) for numero in range(30)], Solicitante("casa")
    veces = Counter(await repartir(dict.fromkeys([*aula, casa], 1), 120))
    assert veces == {casa: 60, **dict.fromkeys(aula, 2)}


async def test_lo_gastado_se_olvida_y_quien_se_cansa_de_esperar_no_se_lleva_la_plaza():
    ahora, orden = 0, []
    carril = Carril(1, reloj=lambda: ahora)

    async def pasar(quien, coste=0):
        await carril.entrar(Solicitante(quien))
        orden.append(quien)
        carril.salir(Solicitante(quien), coste)

    await pasar("antiguo", 100)
    ahora = 10
    await pasar("reciente", 1)
    await carril.entrar(Solicitante("dentro"))
    nombres = ("se va", "se va con la plaza", "reciente", "antiguo")
    tareas = [asyncio.create_task(pasar(quien)) for quien in nombres]
    await asyncio.sleep(0)
    tareas[0].cancel()
    carril.salir(Solicitante("dentro"), 0)
    tareas[1].cancel()
    await asyncio.wait(tareas)
    assert orden[2:] == ["antiguo", "reciente"]
