import asyncio
import math

import pytest

from nodos.enlace import Enlace
from nodos.red import Red


@pytest.mark.parametrize(("silencio", "averia"), [(1.4, -math.inf), (1.9, 1.9)])
async def test_un_silencio_largo_es_una_averia_aunque_acabe_entre_dos_latidos(
    monkeypatch, silencio, averia
):
    """Otherwise a player whose node froze for 1.9 s would lose a turn of 2 s unseen."""
    ahora, vecino = 0.0, Enlace()
    with monkeypatch.context() as parche:
        parche.setattr(asyncio.get_running_loop(), "time", lambda: ahora)
        red = Red(1)
        red._abrir({"de": 2, **vecino.preparar_lote()})
        ahora = 1.4
        red.latir([1, 2])
        ahora = silencio
        red._abrir({"de": 2, **vecino.preparar_lote()})
        red.cerrar()
    assert red.ultima_averia == averia
