"""Change tracking by database trigger, the one place where every write passes.

Signals would miss `update()`, bulk writes and plain SQL. A trigger also commits with the write
that fired it, so a crash cannot leave a change unmarked. `vigilar` marks a file for
export, and `anunciar` leaves news for players' clients.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connections, models

from nucleo.bd import sql

# In place of a record's key: the whole file is to be written afresh, even one that only grows.
ENTERO = -1
# In place of a trainer's id: the news is for everybody.
TODOS = 0
_PREFIJO = "cambio_"
_MARCAR = """
    INSERT INTO nucleo_revision (archivo, clave, numero, sello, pendiente)
    VALUES ('{archivo}', {clave}, 1, {azar}, TRUE)
    ON CONFLICT (archivo, clave) DO UPDATE
    SET numero = nucleo_revision.numero + 1, sello = excluded.sello, pendiente = TRUE{salvo};
"""
# PostgreSQL walks every version that a transaction has made of a row, so marking it again for each
# of a large import's rows would take minutes.
_SALVO_SI_YA_SE_MARCO = """
    WHERE NOT (nucleo_revision.pendiente AND nucleo_revision.xmin = pg_current_xact_id()::xid)"""


@dataclass(frozen=True)
class _Vigilancia:
    archivo: str
    tabla: str
    clave: str | None
    columnas: tuple[str, ...]
    al_confirmar: bool


@dataclass(frozen=True)
class _Anuncio:
    tema: str
    tabla: str
    interesados: tuple[str, ...]
    columnas: tuple[str, ...]


_VIGILADAS: dict[str, _Vigilancia] = {}
_ANUNCIADAS: dict[str, _Anuncio] = {}


def vigilar(
    archivo: str,
    modelo: type[models.Model],
    *,
    clave: str | None = None,
    columnas: tuple[str, ...] = (),
    al_confirmar: bool = False,
) -> None:
    """Mark `archivo` as changed on every write to `modelo`. Call it from `AppConfig.ready`.

    `clave` is the column that says which record of the file changed. With `columnas`, an update
    counts only if it sets one of them. With `al_confirmar`, PostgreSQL marks it during the commit,
    so that transactions which run side by side do not queue for the file's one mark.
    """
    tabla = modelo._meta.db_table
    nombre = f"{_PREFIJO}{archivo.partition('.')[0]}_{tabla}"
    _VIGILADAS[nombre] = _Vigilancia(archivo, tabla, clave, columnas, al_confirmar)


def anunciar(
    motivo: str,
    tema: str,
    modelo: type[models.Model],
    *interesados: str,
    columnas: tuple[str, ...] = (),
) -> None:
    """Leave a `Novedad` on every write to `modelo`, for each interested trainer with an `Oyente`.

    Each of `interesados` is a `SELECT` of trainers' ids, in which `{fila}` is the row as it was or
    as it is. `motivo` tells one table's triggers apart. `columnas` is as in `vigilar`.
    """
    tabla = modelo._meta.db_table
    _ANUNCIADAS[f"{_PREFIJO}aviso_{motivo}_{tabla}"] = _Anuncio(tema, tabla, interesados, columnas)


def marcar(nombre: str, clave: int = 0) -> None:
    """Have a file exported, whether or not a watched table changed."""
    sql.ejecutar(
        "INSERT INTO nucleo_revision (archivo, clave, numero, sello, pendiente)"
        " VALUES (%s, %s, 0, %s, TRUE) ON CONFLICT (archivo, clave)"
        " DO UPDATE SET sello = excluded.sello, pendiente = TRUE",
        *(nombre, clave, secrets.randbits(62)),
    )


def sello(archivo: str) -> int:
    """A value that differs after any change to a file that only the admin and imports edit."""
    consulta = "SELECT sello FROM nucleo_revision WHERE archivo = %s AND clave = 0"
    return int(sql.valor_fijo(consulta, archivo) or 0)


def sellos(archivo: str) -> dict[int, int]:
    """`sello` for each record that has ever changed, by its key. Key 0 stands for them all."""
    return dict(sql.filas("SELECT clave, sello FROM nucleo_revision WHERE archivo = %s", archivo))


def quitar_disparadores(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    """Before migrations: SQLite cannot rebuild a table that a trigger refers to."""
    conexion = connections[using]
    if plan and conexion.vendor == "sqlite":
        with conexion.cursor() as cursor:
            _dejar_en_sqlite(cursor, [])


def poner_disparadores(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    """After migrations. One that ran may have changed data unseen, so all is exported again."""
    conexion = connections[using]
    tablas = conexion.introspection.table_names()
    if "nucleo_revision" not in tablas:
        return
    es_sqlite = conexion.vendor == "sqlite"
    redactar = _para_sqlite if es_sqlite else _para_postgresql
    avisar = _aviso_en_sqlite if es_sqlite else _aviso_en_postgresql
    sentencias = []
    for nombre, vigilancia in _VIGILADAS.items():
        if vigilancia.tabla in tablas:
            sentencias += redactar(nombre, vigilancia)
    for nombre, anuncio in _ANUNCIADAS.items():
        if anuncio.tabla in tablas and "nucleo_novedad" in tablas:
            sentencias += avisar(nombre, anuncio)
    with sql.transaccion(), conexion.cursor() as cursor:
        if es_sqlite:
            _dejar_en_sqlite(cursor, sentencias)
        else:
            for sentencia in sentencias:
                cursor.execute(sentencia)
        if plan:
            cursor.execute("UPDATE nucleo_revision SET pendiente = TRUE")


def _dejar_en_sqlite(cursor: Any, sentencias: list[str]) -> None:
    """Make our triggers exactly those. A release may change one and have no migration."""
    cursor.execute("SELECT sql, name FROM sqlite_master WHERE type = 'trigger'")
    puestos = dict(cursor.fetchall())
    for sentencia, nombre in puestos.items():
        if nombre.startswith(_PREFIJO) and sentencia not in sentencias:
            cursor.execute(f"DROP TRIGGER {nombre}")
    for sentencia in sentencias:
        if sentencia not in puestos:
            cursor.execute(sentencia)


def _marcar(vigilancia: _Vigilancia, fila: str, azar: str, salvo: str = "") -> str:
    clave = f"{fila}.{vigilancia.clave}" if vigilancia.clave else "0"
    return _MARCAR.format(archivo=vigilancia.archivo, clave=clave, azar=azar, salvo=salvo)


def _actualizacion(vigilancia: _Vigilancia | _Anuncio) -> str:
    return f"UPDATE OF {', '.join(vigilancia.columnas)}" if vigilancia.columnas else "UPDATE"


def _para_sqlite(nombre: str, vigilancia: _Vigilancia) -> list[str]:
    casos = [
        ("alta", "INSERT", "", "NEW"),
        ("baja", "DELETE", "", "OLD"),
        ("edicion", _actualizacion(vigilancia), "", "NEW"),
    ]
    if clave := vigilancia.clave:
        casos.append(("traspaso", f"UPDATE OF {clave}", f"WHEN OLD.{clave} <> NEW.{clave}", "OLD"))
    return [
        f"CREATE TRIGGER {nombre}_{caso} AFTER {suceso} ON {vigilancia.tabla} "
        f"{condicion} BEGIN {_marcar(vigilancia, fila, 'random()')} END"
        for caso, suceso, condicion, fila in casos
    ]


def _para_postgresql(nombre: str, vigilancia: _Vigilancia) -> list[str]:
    azar = "(random() * 9e15)::bigint"
    clave, salvo = vigilancia.clave, _SALVO_SI_YA_SE_MARCO if vigilancia.al_confirmar else ""
    traspaso = f" OR (TG_OP = 'UPDATE' AND OLD.{clave} <> NEW.{clave})" if clave else ""
    return [
        f"""CREATE OR REPLACE FUNCTION {nombre}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF TG_OP <> 'DELETE' THEN {_marcar(vigilancia, "NEW", azar, salvo)} END IF;
            IF TG_OP = 'DELETE'{traspaso} THEN {_marcar(vigilancia, "OLD", azar, salvo)} END IF;
            RETURN NULL;
        END $$""",
        _crear_en_postgresql(nombre, vigilancia),
    ]


def _crear_en_postgresql(nombre: str, vigilancia: _Vigilancia) -> str:
    cuando = f"AFTER INSERT OR DELETE OR {_actualizacion(vigilancia)} ON {vigilancia.tabla}"
    que = f"FOR EACH ROW EXECUTE FUNCTION {nombre}()"
    if not vigilancia.al_confirmar:
        return f"CREATE OR REPLACE TRIGGER {nombre} {cuando} {que}"
    # This kind cannot be replaced, and dropping it at every start would wait for a running backup.
    return f"""DO $$ BEGIN
        IF NOT EXISTS (SELECT FROM pg_trigger WHERE tgname = '{nombre}' AND tgdeferrable) THEN
            DROP TRIGGER IF EXISTS {nombre} ON {vigilancia.tabla};
            CREATE CONSTRAINT TRIGGER {nombre} {cuando} DEFERRABLE INITIALLY DEFERRED {que};
        END IF;
    END $$"""


def _consultas(anuncio: _Anuncio, filas: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(c.format(fila=fila) for c in anuncio.interesados for fila in filas))


def _avisar(anuncio: _Anuncio, entre: str, *filas: str) -> str:
    return (
        f"INSERT INTO nucleo_novedad (entrenador, nodo, tema) SELECT entrenador, nodo, "
        f"'{anuncio.tema}' FROM nucleo_oyente "
        f"WHERE entrenador {entre.format(' UNION ALL '.join(_consultas(anuncio, filas)))};"
    )


def _alguien_escucha(anuncio: _Anuncio, filas: Sequence[str]) -> str:
    """Most writes are news to nobody, and this says so without the temporary table of an `IN`."""
    return " OR ".join(
        f"EXISTS (WITH i (id) AS ({consulta})"
        " SELECT 1 FROM i CROSS JOIN nucleo_oyente o WHERE o.entrenador = i.id)"
        for consulta in _consultas(anuncio, filas)
    )


def _aviso_en_sqlite(nombre: str, anuncio: _Anuncio) -> list[str]:
    casos = [
        ("alta", "INSERT", ["NEW"]),
        ("baja", "DELETE", ["OLD"]),
        ("edicion", _actualizacion(anuncio), ["OLD", "NEW"]),
    ]
    return [
        f"CREATE TRIGGER {nombre}_{caso} AFTER {suceso} ON {anuncio.tabla} "
        f"WHEN {_alguien_escucha(anuncio, filas)} BEGIN {_avisar(anuncio, 'IN ({})', *filas)} END"
        for caso, suceso, filas in casos
    ]


def _aviso_en_postgresql(nombre: str, anuncio: _Anuncio) -> list[str]:
    """`OLD` is null in an insert, and `NEW` in a delete, so one statement serves all three."""
    return [
        f"""CREATE OR REPLACE FUNCTION {nombre}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            {_avisar(anuncio, "= ANY (ARRAY({}))", "OLD", "NEW")}
            RETURN NULL;
        END $$""",
        f"CREATE OR REPLACE TRIGGER {nombre} AFTER INSERT OR DELETE OR {_actualizacion(anuncio)} "
        f"ON {anuncio.tabla} FOR EACH ROW EXECUTE FUNCTION {nombre}()",
    ]
