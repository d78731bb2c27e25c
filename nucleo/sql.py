"""Write transactions, and plain SQL for the paths that every battle goes through.

The ORM takes several times longer to build a query than SQLite takes to run it, so starting,
playing and settling a battle use these. Keep the SQL valid on both SQLite and PostgreSQL.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

Fila = tuple[Any, ...]
_CERROJO = 0x706F6B65
_QUIETUD_TOLERADA = "4s"
_ABRIR_EN_POSTGRES = """
    SELECT set_config(limite, coalesce(%s, current_setting(limite)), true),
           pg_advisory_xact_lock(%s)
    FROM (VALUES ('idle_in_transaction_session_timeout')) AS ajuste (limite)"""
# Django's connection, during a transaction. Looking it up costs more than a short statement.
_en_curso: ContextVar[Any] = ContextVar("conexion", default=None)


@contextmanager
def transaccion(*, larga: bool = False) -> Iterator[None]:
    """A write transaction. Writers go one at a time, so what it reads stays true until it commits.

    SQLite does that with `BEGIN IMMEDIATE`. An advisory lock gives PostgreSQL the same rule, and
    it takes the lock back from a process that freezes with it. `larga` is for an import, which may
    think for long between two statements.
    """
    conexion = connections[DEFAULT_DB_ALIAS]
    anidada = conexion.in_atomic_block
    with transaction.atomic(), _a_mano(conexion):
        if conexion.vendor == "postgresql":
            # A nested one leaves the limit as it is, unless it lifts it.
            quietud = "0" if larga else None if anidada else _QUIETUD_TOLERADA
            ejecutar(_ABRIR_EN_POSTGRES, quietud, _CERROJO)
        yield


@contextmanager
def transaccion_llana(conexion: Any) -> Iterator[None]:
    """A write transaction on an open SQLite connection, behind Django's back.

    Only this module's statements may run in it.
    """
    try:
        conexion.connection.execute("BEGIN IMMEDIATE")
        with _a_mano(conexion):
            yield
        conexion.connection.commit()
    except BaseException:
        with conexion.wrap_database_errors:
            conexion.connection.rollback()
            raise


@contextmanager
def _a_mano(conexion: Any) -> Iterator[None]:
    antes = _en_curso.set(conexion)
    try:
        yield
    finally:
        _en_curso.reset(antes)


def filas(consulta: str, *valores: Any) -> list[Fila]:
    return _correr(consulta, valores)[0]


def fila(consulta: str, *valores: Any) -> Fila | None:
    return next(iter(filas(consulta, *valores)), None)


def valor(consulta: str, *valores: Any) -> Any:
    """The first column of the first row, or None."""
    primera = fila(consulta, *valores)
    return primera[0] if primera else None


def ejecutar(sentencia: str, *valores: Any) -> int:
    """Run a write, and return how many rows it changed."""
    return _correr(sentencia, valores)[1]


def ejecutar_varias(sentencia: str, valores: Sequence[Fila]) -> int:
    if connection.vendor == "postgresql":
        # psycopg would pipeline them, and a session that freezes mid-pipeline never counts as idle.
        return sum(ejecutar(sentencia, *fila) for fila in valores)
    return _correr(sentencia, valores, varias=True)[1]


def _correr(texto: str, valores: Sequence[Any], varias: bool = False) -> tuple[list[Fila], int]:
    conexion = _en_curso.get() or connections[DEFAULT_DB_ALIAS]
    if conexion.vendor == "sqlite" and conexion.connection and not conexion.force_debug_cursor:
        # Straight to the driver: Django's cursor costs more than most of these statements.
        with conexion.wrap_database_errors:
            base = conexion.connection
            crudo = (base.executemany if varias else base.execute)(
                _con_interrogaciones(texto), valores
            )
            return crudo.fetchall(), crudo.rowcount
    with conexion.cursor() as cursor:
        (cursor.executemany if varias else cursor.execute)(texto, valores)
        return list(cursor.fetchall()) if cursor.description else [], cursor.rowcount


@lru_cache(maxsize=512)
def _con_interrogaciones(texto: str) -> str:
    return texto.replace("%s", "?").replace("%%", "%")


def huecos(valores: Sequence[Any]) -> str:
    """The placeholders of an `IN (…)` list."""
    return ", ".join(["%s"] * len(valores))


def ahora() -> Any:
    """The current time, as a `DateTimeField` column stores it."""
    return columna(datetime.now(UTC))


def columna(momento: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(momento)


def fecha(columna: datetime) -> datetime:
    """A `DateTimeField` column as read by `filas`. SQLite gives it without its zone."""
    return columna if columna.tzinfo else columna.replace(tzinfo=UTC)
