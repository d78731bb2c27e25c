import asyncio
import runpy
import subprocess

import pytest
from django.utils.module_loading import import_string
from redis import Redis, RedisError

from pokebatalla.lanzador import procesos, redis
from tests.apoyo.cluster import esperar_a


@pytest.fixture
def capa(tmp_path, monkeypatch):
    """The layer as a node sets it up, on a real Redis."""
    propio = redis.preparar(tmp_path)
    if propio is None:
        pytest.skip("Redis is not installed")

    def contesta():
        try:
            with Redis.from_url(propio.url) as cliente:
                return cliente.ping()
        except RedisError:
            return False

    monkeypatch.setenv("REDIS_URL", propio.url)
    monkeypatch.setenv("POKEBATALLA_DATOS", str(tmp_path))
    ajustes = runpy.run_module("pokebatalla.settings")["CHANNEL_LAYERS"]["default"]
    with procesos.lanzar(propio.orden, tmp_path, None, subprocess.DEVNULL) as servidor:
        try:
            esperar_a(contesta)
            yield import_string(ajustes["BACKEND"])(**ajustes["CONFIG"])
        finally:
            servidor.kill()


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
async def test_una_tarea_que_usa_redis_termina_al_cancelarla_en_cualquier_instante(capa):
    """A node cancels its tasks to subscribe again. One that lives on holds the layer's lock."""
    for pasos in range(12):
        await capa.send("canal", {})
        envio = asyncio.create_task(capa.send("canal", {}))
        for _ in range(pasos):
            await asyncio.sleep(0)
        a_tiempo = envio.cancel()
        await asyncio.wait([envio])
        assert envio.cancelled() == a_tiempo, pasos
    await capa.flush()
