"""The real settings, with the short cut that POKEBATALLA_SIN names undone in every node."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.apps import AppConfig

from pokebatalla.settings import *  # noqa: F403
from pokebatalla.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.SinTruco"]


class SinTruco(AppConfig):
    name = "benchmarks"

    def ready(self) -> None:
        if sys.argv[1:2] == ["nodo"]:
            DESHACER[os.environ["POKEBATALLA_SIN"]]()


def _lotes() -> None:
    from nucleo.bd import cola

    cola._MAXIMO_POR_LOTE = 1


def _pasadas() -> None:
    from nucleo.bd import cola

    cola._PASADAS_ENTRE_LOTES = 1


def _sin_esperar() -> None:
    from nucleo.bd import sql

    ejecutar = sql.ejecutar
    sql.ejecutar = lambda texto, *valores: ejecutar(
        texto.replace("busy_timeout = 0", "busy_timeout = 20000"), *valores
    )


def _en_el_bucle() -> None:
    from nucleo.bd import cola

    hilo = ThreadPoolExecutor(1)

    async def con_hilo(propia: cola.ColaDeEscritura) -> Any:
        lote = propia._lote()
        return lote, await propia._bucle.run_in_executor(hilo, propia._confirmar, lote)

    cola.ColaDeEscritura._confirmar_en_el_bucle = con_hilo
    cola._PASADAS_ENTRE_LOTES = 0


def _sin_cursor() -> None:
    from django.db import connection

    from nucleo.bd import sql

    def correr(texto: str, valores: Any, varias: bool = False) -> tuple[list[sql.Fila], int]:
        with connection.cursor() as cursor:
            (cursor.executemany if varias else cursor.execute)(texto, valores)
            return cursor.fetchall(), cursor.rowcount

    sql._correr = correr


def _despacho() -> None:
    from channels.consumer import AsyncConsumer

    from nucleo.consumidor import ConsumidorDirecto

    ConsumidorDirecto.dispatch = AsyncConsumer.dispatch


def _uvloop() -> None:
    import uvloop

    uvloop.new_event_loop = asyncio.new_event_loop


def _reactor() -> None:
    from pokebatalla.servidor.reactor import ReactorSinEspera

    del ReactorSinEspera.addReader, ReactorSinEspera.addWriter, ReactorSinEspera.removeWriter


def _tramas() -> None:
    from pokebatalla.servidor.enchufe import EnchufeDeDaphne

    del EnchufeDeDaphne.dataReceived
    EnchufeDeDaphne.onMessage = EnchufeDeDaphne._recibir
    EnchufeDeDaphne.enviar = lambda enchufe, texto: enchufe.sendMessage(texto)


DESHACER: dict[str, Callable[[], None]] = {
    "nada": lambda: None,
    "lotes": _lotes,
    "pasadas": _pasadas,
    "sin_esperar": _sin_esperar,
    "en_el_bucle": _en_el_bucle,
    "sin_cursor": _sin_cursor,
    "despacho": _despacho,
    "uvloop": _uvloop,
    "reactor": _reactor,
    "tramas": _tramas,
}
