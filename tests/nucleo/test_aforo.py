import asyncio

import pytest

from nucleo.carril import Solicitante
from nucleo.errores import ErrorDeJuego
from nucleo.web.aforo import Aforo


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
