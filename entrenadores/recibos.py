"""Idempotency keys: a request sent again acts once and gets its first reply."""

from collections.abc import Callable
from datetime import timedelta

import orjson
from django.db import transaction
from django.utils import timezone

from entrenadores.models import Recibo
from nucleo import protocolo, sql
from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego

VIGENCIA = timedelta(hours=24)


def buscar(entrenador_id: int, unica: str) -> Datos | None:
    guardada = sql.valor(
        "SELECT respuesta FROM entrenadores_recibo WHERE entrenador_id = %s AND unica = %s",
        *(entrenador_id, unica),
    )
    return None if guardada is None else dict(orjson.loads(guardada))


def guardar(entrenador_id: int, unica: str, respuesta: Datos) -> None:
    """Call it in the transaction that makes the change, so that neither exists alone."""
    sql.ejecutar(
        "INSERT INTO entrenadores_recibo (entrenador_id, unica, respuesta, fecha)"
        " VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING",
        *(entrenador_id, unica, orjson.dumps(respuesta).decode(), sql.ahora()),
    )


def una_vez(entrenador_id: int, unica: str, accion: Callable[[], Datos]) -> Datos:
    """The protocol reply of `accion`, which runs only if the key is new. A refusal is kept too."""
    respuesta = buscar(entrenador_id, unica)
    if respuesta is None:
        try:
            with transaction.atomic():
                respuesta = protocolo.exito(accion())
        except ErrorDeJuego as error:
            respuesta = protocolo.fallo(error)
        guardar(entrenador_id, unica, respuesta)
    return respuesta


def purgar() -> None:
    Recibo.objects.filter(fecha__lt=timezone.now() - VIGENCIA).delete()
