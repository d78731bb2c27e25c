import asyncio

import pytest

from nucleo.errores import ErrorDeJuego
from nucleo.web.aforo import Aforo


async def test_se_entra_por_orden_y_pasada_la_cola_se_rechaza_al_momento():
    aforo, dentro = Aforo(1, maximo_en_espera=2), []

    async def entrar(quien):
        async with aforo.plaza():
            dentro.append(quien)

    async with aforo.plaza():
        esperan = [asyncio.create_task(entrar(quien)) for quien in "ab"]
        await asyncio.sleep(0)
        with pytest.raises(ErrorDeJuego, match="en espera"):
            await entrar("c")
        assert dentro == []
    await asyncio.gather(*esperan)

    assert dentro == ["a", "b"]
