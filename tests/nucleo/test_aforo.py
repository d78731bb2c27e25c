import asyncio
import threading
from functools import partial

import pytest

from laberintos import oraculo
from nucleo.carril import Solicitante
from nucleo.errores import ErrorDeJuego
from nucleo.web.aforo import Aforo
from tests.apoyo.cluster import ESPERA


async def test_pasada_su_cola_se_rechaza_al_momento_a_una_direccion_y_no_a_las_demas():
    aforo, dentro = Aforo(1, maximo_en_espera=2), []

    async def entrar(quien, direccion="aula"):
        async with aforo.plaza(Solicitante(direccion)):
            dentro.append(quien)

    async with aforo.plaza(Solicitante("aula")):
        esperan = [asyncio.create_task(entrar(quien)) for quien in "ab"]
        await asyncio.sleep(0)
        with pytest.raises(ErrorDeJuego, match="en espera"):
            await entrar("c")
        esperan.append(asyncio.create_task(entrar("d", "casa")))
        await asyncio.sleep(0)
        assert (dentro, aforo.en_espera) == ([], 3)
    await asyncio.gather(*esperan)

    assert dentro == ["d", "a", "b"]


async def test_una_pista_que_tarda_deja_su_plaza_a_la_pagina_siguiente():
    aforo, otra_entro = Aforo(1, maximo_en_espera=2), threading.Event()
    busquedas = iter([lambda: False, partial(otra_entro.wait, ESPERA)])  # Brief, then long.

    async def otra_pagina():
        async with aforo.plaza(Solicitante("aula")):
            otra_entro.set()

    async with aforo.plaza(Solicitante("aula")), asyncio.TaskGroup() as tareas:
        otra = tareas.create_task(otra_pagina())
        hallada = await asyncio.to_thread(oraculo._por_turno, lambda _: next(busquedas)(), bool)
        otra.cancel()
    assert hallada
