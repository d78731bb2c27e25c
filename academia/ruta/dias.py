"""Each day's route is stored when someone first looks, and stays as it is until midnight."""

from datetime import date
from functools import lru_cache

import orjson

from academia.models.ruta import DiaDeRuta
from academia.ruta import formato
from academia.ruta.trazado import Trazado, trazar
from entrenadores import catalogo
from nucleo.bd import sql

CERROJO = "dia de ruta"


def guardado(dia: date) -> Trazado | None:
    texto = DiaDeRuta.objects.filter(pk=dia).values_list("trazado", flat=True).first()
    return _leer(texto) if texto else None


def fijar(dia: date) -> Trazado:
    """In a write transaction."""
    if trazado := guardado(dia):
        return trazado
    if sql.bloquear(CERROJO):
        return fijar(dia)
    DiaDeRuta.objects.filter(pk__lt=dia).delete()  # A battle that still runs has its own snapshot.
    return guardar(trazar(dia, catalogo.vigente()))


def guardar(trazado: Trazado) -> Trazado:
    """Returns it as every node will read it."""
    texto = orjson.dumps(formato.escribir(trazado)).decode()
    DiaDeRuta.objects.create(dia=trazado.dia, trazado=texto)
    return _leer(texto)


@lru_cache(maxsize=2)
def _leer(texto: str) -> Trazado:
    return formato.leer(orjson.loads(texto))
