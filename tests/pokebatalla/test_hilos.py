import asyncio
import threading
from contextvars import ContextVar

from asgiref.sync import ThreadSensitiveContext, sync_to_async

from pokebatalla.servidor import hilos

QUIEN = ContextVar("quien")


async def atender(en_un_hilo, quien, juntas=None):
    """As Django does. Gives the view's thread, and what it saw of its caller's context."""
    vistos = []

    def vista():
        if juntas:
            juntas.wait(10)
        vistos.append((threading.current_thread(), QUIEN.get()))

    async def django():
        async with ThreadSensitiveContext():
            await sync_to_async(vista)()

    QUIEN.set(quien)
    await en_un_hilo(django())
    return vistos[0]


async def test_las_lecturas_se_turnan_los_hilos_y_dos_a_la_vez_no_comparten_uno():
    fijos, juntas = hilos.Hilos(), threading.Barrier(2)
    a_la_vez = await asyncio.gather(*(atender(fijos.en_uno_fijo, q, juntas) for q in "ab"))
    hilo, quien = await asyncio.create_task(atender(fijos.en_uno_fijo, "c"))

    assert [suyo for _, suyo in a_la_vez] + [quien] == ["a", "b", "c"]
    assert hilo in dict(a_la_vez)


async def test_una_escritura_estrena_hilo_y_cierra_en_el_su_conexion(monkeypatch):
    cerrados = []
    monkeypatch.setattr(hilos.sql, "cerrar", lambda: cerrados.append(threading.current_thread()))
    usados = [(await asyncio.create_task(atender(hilos.en_uno_nuevo, q)))[0] for q in "ab"]

    assert cerrados == usados
    assert usados[0] is not usados[1]
