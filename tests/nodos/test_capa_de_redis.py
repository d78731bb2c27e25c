"""What `nodos.red` relies on in the channel layer, as the settings configure it."""

import asyncio
import os
import runpy
import subprocess
from contextlib import suppress

import pytest
from django.utils.module_loading import import_string
from redis import Redis, RedisError

from pokebatalla.lanzador import procesos, redis
from tests.apoyo.cluster import ESPERA, esperar_a

pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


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


@pytest.fixture
def redis_a_mano(capa):
    with Redis.from_url(os.environ["REDIS_URL"]) as cliente:
        yield cliente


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


async def enviar_hasta_que_llegue(capa, receptora):
    """The layer may drop a message, as any channel layer may. `Enlace` sends it again."""
    llegada = asyncio.create_task(receptora.receive("canal"))
    async with asyncio.timeout(ESPERA):
        while not llegada.done():
            with suppress(RedisError, RuntimeError):
                await capa.send("canal", {"n": "tanteo"})
            await asyncio.wait([llegada], timeout=0.05)
    await capa.send("canal", {"n": "ultimo"})
    async with asyncio.timeout(ESPERA):
        while await receptora.receive("canal") != {"n": "ultimo"}:
            pass


async def test_se_recupera_sola_si_redis_le_cierra_las_conexiones(capa, redis_a_mano):
    for _ in range(3):
        await enviar_hasta_que_llegue(capa, capa)
        assert redis_a_mano.client_kill_filter(skipme=True) == 2
    await capa.flush()


async def test_vaciarla_cierra_todas_sus_conexiones(capa, redis_a_mano):
    await enviar_hasta_que_llegue(capa, capa)
    await capa.flush()
    await asyncio.to_thread(esperar_a, lambda: len(redis_a_mano.client_list()) == 1)
