"""Idempotency keys: a request sent again acts once and gets its first reply.

Commands and HTTP routes all go through `una_vez`. A battle keeps the keys of its choices in its own
row, and leaves them here as one receipt when it ends.
"""

import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar, cast

import orjson
from django.db import transaction
from django.utils import timezone

from entrenadores import sentencias, vigencia
from entrenadores.models import Recibo
from nucleo import protocolo
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.protocolo import Respuesta

_T = TypeVar("_T")
VIGENCIA = timedelta(hours=24)
CUPO = 64 * 1024 * 1024  # Bytes of unexpired receipts, for each trainer.
_PESO_DE_UNA_FILA = 300
_SEGUNDOS_ENTRE_RECUENTOS = 600
# By trainer: the bytes last counted in the database, plus those that this process has added since.
_ocupado: dict[int, int] = {}
_contado: dict[int, float] = {}


def una_vez(
    entrenador_id: int, unica: str | None, accion: Callable[[], Any], ruta: str | None = None
) -> Respuesta:
    """The reply of `accion`, which runs only if the key is new. A refusal is kept too.

    Call it in a write transaction that has the trainer's lock. With `ruta`, the key is good only
    for that HTTP route.
    """
    if unica is None:
        return protocolo.exito(accion())
    if primera := buscar(entrenador_id, unica):
        if primera.pop("ruta", None) != ruta:
            raise ErrorDeJuego(
                "unica_repetida",
                "Esa Idempotency-Key ya se usó en otra ruta. Envía una nueva.",
                409,
            )
        return cast(Respuesta, primera)
    exigir_cupo(entrenador_id)
    respuesta: Respuesta
    try:
        with transaction.atomic():
            respuesta = protocolo.exito(accion())
    except ErrorDeJuego as error:
        respuesta = protocolo.fallo(error)
        if ruta:
            respuesta["estado"] = error.estado
    guardar(entrenador_id, unica, {**respuesta, "ruta": ruta} if ruta else respuesta)
    return respuesta


def por_primera_vez(entrenador_id: int, unica: str, accion: Callable[[], Any]) -> Respuesta:
    """`una_vez` for the usual case, with no look-up and no savepoint.

    It raises `ErrorDeJuego` if the key is not new or the action is refused. Then roll back, and
    call `una_vez`.
    """
    exigir_cupo(entrenador_id)
    respuesta = protocolo.exito(accion())
    texto = orjson.dumps(respuesta).decode()
    if not sentencias.estrenar_recibo(entrenador_id, unica, texto):
        raise ErrorDeJuego("unica_repetida", "Esa clave ya se usó.", 409)
    _contar(entrenador_id, texto)
    return respuesta


def escribir(
    entrenador_id: int,
    unica: str | None,
    accion: Callable[[], _T],
    ruta: str | None = None,
    *,
    acceso: str = "",
) -> _T:
    """`una_vez` in a transaction of its own, for a view or a slow command. A refusal is raised.

    `acceso` is the digest of the caller's token, which may have died since the request came in.
    """

    def actuar() -> Respuesta:
        if acceso:
            vigencia.exigir(acceso)
        return una_vez(entrenador_id, unica, accion, ruta)

    return cast(_T, datos_de(sql.escribir(actuar, de=[entrenador_id])))


def datos_de(respuesta: Respuesta) -> Any:
    if respuesta["ok"] is False:
        raise ErrorDeJuego(respuesta["error"], respuesta["mensaje"], respuesta.get("estado", 400))
    return respuesta["datos"]


def buscar(entrenador_id: int, unica: str) -> dict[str, Any] | None:
    """What was kept under that key: a `Respuesta`, or what a form or a battle gave `guardar`."""
    guardada = sentencias.recibo(entrenador_id, unica)
    match guardada and orjson.loads(guardada):
        # Format 1 of the database stored HTTP replies in these two shapes.
        case {"cuerpo": cuerpo, "ruta": ruta}:
            return {"ok": True, "datos": cuerpo, "ruta": ruta}
        case {"error": [codigo, mensaje, estado], "ruta": ruta}:
            return {
                **protocolo.fallo(ErrorDeJuego(codigo, mensaje)),
                "estado": estado,
                "ruta": ruta,
            }
        case respuesta:
            return cast(dict[str, Any] | None, respuesta)


def guardar(entrenador_id: int, unica: str, respuesta: Mapping[str, object]) -> None:
    """Call it in the transaction that makes the change, so that neither exists alone."""
    texto = orjson.dumps(respuesta).decode()
    sentencias.guardar_recibo(entrenador_id, unica, texto)
    _contar(entrenador_id, texto)


def _contar(entrenador_id: int, texto: str) -> None:
    """From now on, a receipt with that text counts towards the trainer's cap."""
    if (ocupado := _ocupado.get(entrenador_id)) is not None:
        _ocupado[entrenador_id] = ocupado + len(texto) + _PESO_DE_UNA_FILA


def exigir_cupo(entrenador_id: int) -> None:
    """Refuse a new key past the cap. No receipt is ever dropped early to make room."""
    ocupado, ahora = _ocupado.get(entrenador_id), time.monotonic()
    if ocupado is None or (
        ocupado > CUPO and ahora - _contado[entrenador_id] > _SEGUNDOS_ENTRE_RECUENTOS
    ):
        _contado[entrenador_id] = ahora
        ocupado = _ocupado[entrenador_id] = sentencias.peso_de_recibos(
            entrenador_id, _PESO_DE_UNA_FILA, timezone.now() - VIGENCIA
        )
    if ocupado > CUPO:
        raise ErrorDeJuego(
            "demasiados_recibos",
            "Tu cuenta ha enviado en 24 horas muchas más órdenes de las que se envían jugando. "
            "Espera a que caduquen las primeras. Si es un programa, puede enviarlas sin «unica».",
            429,
        )


def purgar(maximo: int = sql.SIN_LIMITE) -> int:
    """Delete that many expired receipts at most, and say how many went."""
    return sql.purgar(Recibo.objects.filter(fecha__lt=timezone.now() - VIGENCIA), maximo)
