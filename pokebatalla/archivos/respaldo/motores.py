"""Copying a whole database out and back, in each engine's own way."""

import hashlib
import json
import sqlite3
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.apps import apps
from django.core.management import CommandError
from django.db import DatabaseError, InternalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from nucleo.archivos.base import instantanea
from nucleo.bd import sql, wal
from pokebatalla.archivos.disco import auxiliares
from pokebatalla.archivos.respaldo.deposito import Migracion

CARPETA = "base"
_SQLITE = f"{CARPETA}/base.sqlite3"
_SECUENCIAS = f"{CARPETA}/secuencias.json"
IMPRESCINDIBLE = {"sqlite": _SQLITE, "postgresql": _SECUENCIAS}  # Written last.
_BLOQUE = 1 << 20
_MARCA = "pokebatalla"
# What a server writes just by running, or by exporting a change that other tables hold.
_PASAJERAS = {
    *("batallas_nodo", "batallas_presencia", "nucleo_oyente", "nucleo_novedad"),
    *("nucleo_revision", "nucleo_estadodearchivo", "nucleo_versiondearchivo"),
    *("nucleo_falloderespaldo", "django_tasks_database_dbtaskresult"),
}


def resumir() -> list[Any]:
    """A digest of each table. It reads them whole, since no mark covers every write."""
    if connection.vendor == "postgresql":
        consulta = 'SELECT SUM(hashtextextended(t::text, 0)) FROM "{}" t'
        return [sql.valor(consulta.format(t)) for t in _tablas() if t not in _PASAJERAS]
    resumen = hashlib.sha256()
    with connection.wrap_database_errors, closing(wal.abrir()) as base:
        for tabla in sorted(set(connection.introspection.table_names()) - _PASAJERAS):
            filas = base.execute(f'SELECT * FROM "{tabla}"')
            while lote := filas.fetchmany(200):
                resumen.update(repr((tabla, lote)).encode())
    return [resumen.hexdigest()]


def copiar_sqlite(zip: ZipFile, taller: Path) -> None:
    """`VACUUM INTO` reads one snapshot, holds up no writer, and copies no deleted row's bytes."""
    copia = taller / "copia"
    with connection.wrap_database_errors:
        with closing(wal.abrir()) as base:
            base.execute("VACUUM INTO ?", [str(copia)])
        with closing(sqlite3.connect(copia)) as base:
            (informe,) = base.execute("PRAGMA integrity_check(1)").fetchone()
    if informe != "ok":
        raise DatabaseError(f"database disk image is malformed: {informe}")
    zip.write(copia, _SQLITE)


def reponer_sqlite(extraido: Path, apartados: Path) -> None:
    base = Path(connection.settings_dict["NAME"])
    nueva = extraido / _SQLITE
    connection.close()
    for ruta in (base, *auxiliares(base)):
        if ruta.exists():
            ruta.replace(apartados / ruta.name)
    nueva.replace(base)


def copiar_postgresql(zip: ZipFile) -> None:
    """`COPY` from one snapshot. It needs no `pg_dump`, which must match the server's version."""
    with instantanea(), connection.cursor() as cursor, connection.wrap_database_errors:
        tablas = _tablas()
        for tabla in tablas:
            with (
                zip.open(f"{CARPETA}/{tabla}.csv", "w", force_zip64=True) as destino,
                cursor.copy(f'COPY "{tabla}" TO STDOUT (FORMAT csv, HEADER)') as origen,
            ):
                destino.writelines(origen)
        valores: dict[str, int] = dict(
            sql.filas("SELECT sequencename, last_value FROM pg_sequences")
        )
        secuencias = {tabla: valores.get(nombre) for tabla, nombre in _secuencias(tablas).items()}
        zip.writestr(_SECUENCIAS, json.dumps(secuencias))


def reponer_postgresql(extraido: Path, migraciones: Collection[Migracion]) -> None:
    """In one transaction: the tables are made again as they were then, and filled."""
    with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
        try:
            if tablas := _tablas():  # No `CASCADE`, which would take others' views and keys.
                cursor.execute(f"DROP TABLE {', '.join(map(connection.ops.quote_name, tablas))}")
        except InternalError as error:
            raise CommandError(
                f"No se restaura, porque algo ajeno al juego impide borrar sus tablas:\n{error}\n"
                "Quítalo, o restaura en una base de datos vacía. No se ha cambiado nada."
            ) from None
        ejecutor = MigrationExecutor(connection)
        todas = ejecutor.migration_plan(ejecutor.loader.graph.leaf_nodes())
        plan = [paso for paso in todas if (paso[0].app_label, paso[0].name) in migraciones]
        ejecutor.migrate(list(migraciones), plan)
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # A migration may have undone the default.
        tablas = [t for t in _tablas() if (extraido / CARPETA / f"{t}.csv").exists()]
        cursor.execute(f"TRUNCATE {', '.join(map(connection.ops.quote_name, tablas))}")
        for tabla in tablas:
            with (extraido / CARPETA / f"{tabla}.csv").open("rb") as origen:
                columnas = origen.readline().decode().strip().replace('"', "").split(",")
                lista = ", ".join(map(connection.ops.quote_name, columnas))
                with cursor.copy(f'COPY "{tabla}" ({lista}) FROM STDIN (FORMAT csv)') as destino:
                    while bloque := origen.read(_BLOQUE):
                        destino.write(bloque)
        valores = json.loads((extraido / _SECUENCIAS).read_bytes())
        for tabla, secuencia in _secuencias(tablas).items():
            if valores.get(tabla):
                cursor.execute("SELECT setval(%s, %s)", [secuencia, valores[tabla]])
        cursor.execute("DELETE FROM nucleo_custodia")  # The files go where the restore is run.


def exigir_postgresql_libre() -> None:
    otros = sql.valor(
        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()"
        " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    if otros:
        raise CommandError(
            f"Hay otras conexiones abiertas a la base de datos ({otros}). Para los nodos de todas "
            "las máquinas, y repite la orden."
        )


def marcar_las_tablas() -> None:
    """So that an earlier release, restoring, knows for ours the tables that it has never seen."""
    with connection.cursor() as cursor:
        for tabla in set(connection.introspection.django_table_names(True)) - _marcadas():
            cursor.execute(f"COMMENT ON TABLE \"{tabla}\" IS '{_MARCA}'")


def _marcadas() -> set[str]:
    with connection.cursor() as cursor:
        tablas: list[Any] = connection.introspection.get_table_list(cursor)
    return {tabla.name for tabla in tablas if tabla.comment == _MARCA}


def _tablas() -> list[str]:
    """Those that our migrations made. The database may hold somebody else's, under like names."""
    cargador = MigrationLoader(connection)
    aplicadas = [paso for paso in cargador.graph.nodes if paso in cargador.applied_migrations]
    al_dia = len(aplicadas) == len(cargador.graph.nodes)
    modelos = (apps if al_dia else cargador.project_state(aplicadas).apps).get_models(True)
    propias = {"django_migrations", *_marcadas(), *(modelo._meta.db_table for modelo in modelos)}
    return [tabla for tabla in connection.introspection.table_names() if tabla in propias]


def _secuencias(tablas: list[str]) -> dict[str, str]:
    with connection.cursor() as cursor:
        return {
            tabla: secuencia["name"]
            for tabla in tablas
            for secuencia in connection.introspection.get_sequences(cursor, tabla)
        }
