"""Write transactions, and plain SQL for the paths that every battle goes through.

The ORM takes several times longer to build a query than SQLite takes to run it, so starting,
playing and settling a battle use these. Each app keeps such statements in one file, and they
must be valid on both SQLite and PostgreSQL. Everything else uses the ORM.
"""

import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.db import (
    DEFAULT_DB_ALIAS,
    InterfaceError,
    InternalError,
    OperationalError,
    connection,
    connections,
    transaction,
)
from django.db.models import Model, QuerySet

from nucleo.bd import paso

Fila = tuple[Any, ...]
# What a transaction has to itself: a trainer and all that is theirs, by id, or any other name.
Cerrojo = int | str
# The database is down, locked or full. It is not the fault of the work that met it.
# PostgreSQL files "read-only" and "idle for too long" under `InternalError`.
AVERIAS = (OperationalError, InterfaceError, InternalError)
SIN_LIMITE = 1 << 62
SEGUNDOS_DE_ESPERA = 20
PAUSA_TRAS_UN_CONFLICTO = 0.02
_T = TypeVar("_T")
_SENTENCIAS_POR_ENVIO = 200
_GENERAL = 0x706F6B65
_QUIETUD_TOLERADA = "4s"
# Under PostgreSQL's `deadlock_timeout`, so that it is never an import that is cancelled.
_ESPERA_POR_UN_CERROJO = "300ms"
_CERROJO_OCUPADO, _INTERBLOQUEO = "55P03", "40P01"
_ABIERTAS = f"""
    SELECT virtualtransaction FROM pg_locks
    WHERE locktype = 'advisory' AND classid = 0 AND objid = {_GENERAL} AND mode = 'ShareLock'
      AND granted AND pid <> pg_backend_pid()
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
# Django's connection, during a transaction. Looking it up costs more than a short statement.
_en_curso: ContextVar[Any] = ContextVar("conexion", default=None)
# None if the transaction has the whole database to itself, as on SQLite it always does.
_tomados: ContextVar[set[Cerrojo] | None] = ContextVar("cerrojos", default=None)
_anotadas: ContextVar[list[tuple[str, Fila]] | None] = ContextVar("anotadas", default=None)
_fijos: ContextVar[dict[Fila, Any] | None] = ContextVar("fijos", default=None)
condicion: ContextVar[Callable[[], None] | None] = ContextVar("condicion", default=None)
_hilo = threading.local()


class Conflicto(OperationalError):
    """The transaction must start again, and take these locks first. None stands for all."""

    def __init__(self, cerrojos: set[Cerrojo] | None) -> None:
        super().__init__("otra operación está usando esos datos")
        self.cerrojos = cerrojos


@contextmanager
def transaccion(*, larga: bool = False) -> Iterator[None]:
    """A write transaction with the database to itself: what it reads stays true until it commits.

    SQLite does that with `BEGIN IMMEDIATE`, and PostgreSQL with an advisory lock, which it takes
    back from a process that freezes. `larga` is for an import, which may think for long between two
    statements. Inside another transaction it is a savepoint, and takes no further lock.
    """
    conexion = connections[DEFAULT_DB_ALIAS]
    anidada = conexion.in_atomic_block
    with transaction.atomic(), _con(_en_curso, conexion):
        if conexion.vendor == "postgresql" and _tomados.get() is None:
            # A nested one leaves the limit as it is, unless it lifts it.
            quietud = [_quietud("0" if larga else _QUIETUD_TOLERADA)] * (larga or not anidada)
            ejecutar("SELECT " + ", ".join([*quietud, f"pg_advisory_xact_lock({_GENERAL})"]))
        if not anidada:
            _exigir_la_condicion()
        yield


@contextmanager
def transaccion_de(cerrojos: Iterable[Cerrojo] | None) -> Iterator[None]:
    """A write transaction that has only `cerrojos` to itself. On PostgreSQL, others run beside it.

    It raises `Conflicto` sooner than wait long. `escribir` and the write queue then try again.
    """
    conexion = connections[DEFAULT_DB_ALIAS]
    if cerrojos is None or conexion.vendor != "postgresql" or conexion.in_atomic_block:
        with transaccion():
            bloquear(*(cerrojos or ()))
            yield
        return
    tomados = set(cerrojos)
    # Everyone who waits for locks takes them in one order, so no two wait for each other.
    pasos = [
        _quietud(_QUIETUD_TOLERADA),
        f"pg_advisory_xact_lock_shared({_GENERAL})",
        f"set_config('lock_timeout', '{_ESPERA_POR_UN_CERROJO}', true)",
        *["pg_advisory_xact_lock(%s::bigint)"] * len(tomados),
    ]
    try:
        with (
            transaction.atomic(),
            _con(_en_curso, conexion),
            _con(_tomados, tomados),
            con_valores_fijos(),
        ):
            ejecutar("SELECT " + ", ".join(pasos), *sorted(map(_numero, tomados)))
            _exigir_la_condicion()
            yield
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) in (_CERROJO_OCUPADO, _INTERBLOQUEO):
            raise Conflicto(tomados) from None
        raise


def con_condicion(exigir: Callable[[], None]) -> AbstractContextManager[None]:
    """Each transaction in the block calls `exigir` as soon as it has its locks."""
    return _con(condicion, exigir)


def _exigir_la_condicion() -> None:
    if exigir := condicion.get():
        exigir()


def escribir(funcion: Callable[[], _T], de: Iterable[Cerrojo] | None = None) -> _T:
    """Run `funcion` in `transaccion_de(de)`, off the event loop. It may be run more than once."""
    limite = time.monotonic() + SEGUNDOS_DE_ESPERA
    while True:
        try:
            with transaccion_de(de):
                return funcion()
        except Conflicto as conflicto:
            if connection.in_atomic_block or time.monotonic() > limite:
                raise
            de = conflicto.cerrojos
            time.sleep(PAUSA_TRAS_UN_CONFLICTO)


def bloquear(*cerrojos: Cerrojo) -> bool:
    """Have these too, until the commit. True if any is new: what it guards must be read again."""
    tomados = _tomados.get()
    if tomados is None or not (nuevos := set(cerrojos) - tomados):
        return False
    tomados |= nuevos
    intentos = ["pg_try_advisory_xact_lock(%s::bigint)"] * len(nuevos)
    if not valor("SELECT " + " AND ".join(intentos), *map(_numero, nuevos)):
        raise Conflicto(tomados)
    return True


def bloquear_todo() -> None:
    """For a rare path that touches more than it can name: it starts again, and runs alone."""
    if _tomados.get() is not None:
        raise Conflicto(None)


def esperar_a_las_abiertas() -> None:
    """Return once every `transaccion_de` that is open now has ended. It holds none of them up."""
    if connection.vendor == "postgresql":
        abiertas = set(filas(_ABIERTAS))
        while abiertas:
            time.sleep(PAUSA_TRAS_UN_CONFLICTO)
            abiertas &= set(filas(_ABIERTAS))


def _numero(cerrojo: Cerrojo) -> int:
    """Two locks that get the same number only wait for each other needlessly."""
    if isinstance(cerrojo, str):
        return -zlib.crc32(cerrojo.encode(errors="replace"))
    return (1 << 32) + cerrojo % (1 << 62)


def _quietud(limite: str) -> str:
    return f"set_config('idle_in_transaction_session_timeout', '{limite}', true)"


@contextmanager
def _con(variable: ContextVar[Any], valor: object) -> Iterator[None]:
    antes = variable.set(valor)
    try:
        yield
    finally:
        variable.reset(antes)


def fijar_la_conexion() -> Any:
    """Django's connection, which this context need not look up again."""
    _en_curso.set(conexion := connections[DEFAULT_DB_ALIAS])
    return conexion


def reconectando(funcion: Callable[[], _T]) -> _T:
    """Connections are kept open, so they find out late that PostgreSQL restarted."""
    try:
        return funcion()
    except AVERIAS:
        cerrar()
        return funcion()


def cerrar() -> None:
    """Drop this thread's connection. The next statement opens another."""
    with suppress(*AVERIAS):
        connection.close()


def filas(consulta: str, *valores: Any) -> list[Fila]:
    return _correr(consulta, valores)[0]


def fila(consulta: str, *valores: Any) -> Fila | None:
    todas = _correr(consulta, valores)[0]
    return todas[0] if todas else None


def valor(consulta: str, *valores: Any) -> Any:
    """The first column of the first row, or None."""
    todas = _correr(consulta, valores)[0]
    return todas[0][0] if todas else None


def con_valores_fijos() -> AbstractContextManager[None]:
    """For a transaction that is no import and no admin's edit: `valor_fijo` asks only once."""
    return _con(_fijos, {})


def valor_fijo(consulta: str, *valores: Any) -> Any:
    """`valor`, for what only imports and the admin change."""
    if (fijos := _fijos.get()) is None:
        return valor(consulta, *valores)
    if (clave := (consulta, *valores)) not in fijos:
        fijos[clave] = valor(consulta, *valores)
    return fijos[clave]


def ejecutar(sentencia: str, *valores: Any) -> int:
    """Run a write, and return how many rows it changed."""
    return _correr(sentencia, valores)[1]


def anotar(sentencia: str, *valores: Any) -> None:
    """Run a write whose count nobody needs. Inside `de_una_vez`, it may wait for the end."""
    if (anotadas := _anotadas.get()) is None:
        _correr(sentencia, valores)
    else:
        anotadas.append((sentencia, valores))


@contextmanager
def de_una_vez() -> Iterator[None]:
    """On PostgreSQL, what is given to `anotar` here goes at the end, as one statement.

    So nothing in the block may read those rows, or change one of them twice.
    """
    if _tomados.get() is None:
        yield
        return
    anotadas: list[tuple[str, Fila]] = []
    with _con(_anotadas, anotadas):
        yield
    if anotadas:
        partes = ", ".join(f"a{n} AS ({sentencia})" for n, (sentencia, _) in enumerate(anotadas))
        _correr(f"WITH {partes} SELECT", [v for _, valores in anotadas for v in valores])


def ejecutar_varias(sentencia: str, valores: Sequence[Fila]) -> int:
    if connection.vendor == "postgresql":
        # psycopg would pipeline them, and a session that freezes mid-pipeline never counts as idle.
        # So they go as one text, in one round trip.
        cambiadas = 0
        with connection.cursor() as cursor:
            for desde in range(0, len(valores), _SENTENCIAS_POR_ENVIO):
                lote = valores[desde : desde + _SENTENCIAS_POR_ENVIO]
                cursor.execute(";".join([sentencia] * len(lote)), [v for f in lote for v in f])
                cambiadas += cursor.rowcount
                while cursor.nextset():
                    cambiadas += cursor.rowcount
        return cambiadas
    return _correr(sentencia, valores, varias=True)[1]


def insertar(
    modelo: type[Model], campos: Sequence[str], filas: Sequence[Fila], **fijos: Any
) -> None:
    """`bulk_create` with no model instances, which take most of a large import's time.

    The values are as the database stores them. `fijos` are the same in every row.
    """
    columnas = _columnas(modelo, (*campos, *fijos))
    ejecutar_varias(
        f"INSERT INTO {modelo._meta.db_table} ({', '.join(columnas)}) VALUES ({huecos(columnas)})",
        [(*fila, *fijos.values()) for fila in filas],
    )


def actualizar(modelo: type[Model], campos: Sequence[str], filas: Sequence[Fila]) -> None:
    """`bulk_update`, likewise. Each row has the fields' values, and then its id."""
    asignaciones = ", ".join(f"{columna} = %s" for columna in _columnas(modelo, campos))
    ejecutar_varias(f"UPDATE {modelo._meta.db_table} SET {asignaciones} WHERE id = %s", filas)


def purgar(caducadas: QuerySet[Any], maximo: int) -> int:
    """Delete up to `maximo` of those rows, and count them."""
    return int(caducadas.model.objects.filter(pk__in=caducadas.values("pk")[:maximo]).delete()[0])


def _columnas(modelo: type[Model], campos: Iterable[str]) -> list[str]:
    return [cast(Any, modelo._meta.get_field(campo)).column for campo in campos]


def _correr(texto: str, valores: Sequence[Any], varias: bool = False) -> tuple[list[Fila], int]:
    conexion = _en_curso.get() or connections[DEFAULT_DB_ALIAS]
    if conexion.vendor == "sqlite" and conexion.connection and not conexion.force_debug_cursor:
        # Straight to the driver: Django's cursor costs more than most of these statements.
        if not conexion.in_atomic_block:
            paso.ceder()
        base = conexion.connection
        try:
            crudo = (base.executemany if varias else base.execute)(
                _con_interrogaciones(texto), valores
            )
            return crudo.fetchall(), crudo.rowcount
        except Exception:
            with conexion.wrap_database_errors:
                raise
    if conexion.connection and getattr(_hilo, "prepara", False):
        with conexion.wrap_database_errors:
            preparador = _preparador(conexion.connection).execute(texto, valores)
            return preparador.fetchall() if preparador.rownumber == 0 else [], preparador.rowcount
    with conexion.cursor() as cursor:
        (cursor.executemany if varias else cursor.execute)(texto, valores)
        return list(cursor.fetchall()) if cursor.description else [], cursor.rowcount


def preparar_en_este_hilo() -> None:
    """From now on PostgreSQL keeps the plans of this thread's statements, which come again often.

    Their values are then bound by the server, which must be able to tell each one's type.
    """
    _hilo.prepara = True


def _preparador(base: Any) -> Any:
    cursor = getattr(_hilo, "cursor", None)
    if cursor is None or cursor.connection is not base:
        import psycopg

        base.prepare_threshold = 1
        cursor = _hilo.cursor = psycopg.Cursor(base)
    return cursor


@lru_cache(maxsize=512)
def _con_interrogaciones(texto: str) -> str:
    return texto.replace("%s", "?").replace("%%", "%")


def huecos(valores: Sequence[Any]) -> str:
    """The placeholders of an `IN (…)` list."""
    return ", ".join(["%s"] * len(valores))


def salvo_las_ocupadas() -> str:
    """The end of a `SELECT` that locks its rows, and leaves out those that someone is changing."""
    return "FOR UPDATE SKIP LOCKED" if connection.vendor == "postgresql" else ""


def ahora() -> Any:
    """The current time, as a `DateTimeField` column stores it."""
    return guardable(datetime.now(UTC))


def guardable(momento: datetime) -> Any:
    """`momento` has a zone. Django's own conversion costs as much as a statement."""
    if (_en_curso.get() or connection).vendor == "sqlite":
        return str(momento.astimezone(UTC)).removesuffix("+00:00")
    return momento


def fecha(columna: datetime) -> datetime:
    """A `DateTimeField` column as read by `filas`. SQLite gives it without its zone."""
    return columna if columna.tzinfo else columna.replace(tzinfo=UTC)
